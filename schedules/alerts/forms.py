from django import forms

from schedules.alerts.models import Channel


class ChannelUrlForm(forms.Form):
    url = forms.CharField(
        label="URL",
        max_length=4000,
        # A URL that was refused is shown again to whoever has just typed it. A saved one never is.
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "class": "mono"}),
        help_text="Such as mailtos://user:password@mail.example.com?to=team@example.com, slack://TokenA/TokenB/TokenC "
        "or, for a webhook, https://hooks.example.com/harvestview. It is kept as a secret, and not shown again.",
    )


class NewChannelForm(ChannelUrlForm):
    field_order = ["name", "kind", "url"]

    name = forms.CharField(max_length=60, help_text="Schedules choose the channel by this name.")
    kind = forms.ChoiceField(choices=Channel.Kind.choices, initial=Channel.Kind.APPRISE, widget=forms.RadioSelect)
    signing_secret = forms.CharField(
        required=False,
        min_length=16,
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text="For a webhook only. Leave it empty to have one made.",
    )
