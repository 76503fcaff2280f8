from django import forms

from schedules.alerts.models import Channel
from schedules.alerts.schemas import LONGEST_NAME, LONGEST_SECRET, LONGEST_URL, SHORTEST_SECRET, Subscription


class ChannelUrlForm(forms.Form):
    url = forms.CharField(
        label="URL",
        max_length=LONGEST_URL,
        # A URL that was refused is shown again to whoever has just typed it. A saved one never is.
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "class": "mono"}),
        help_text="Such as mailtos://user:password@mail.example.com?to=team@example.com, slack://TokenA/TokenB/TokenC "
        "or, for a webhook, https://hooks.example.com/harvestview. It is kept as a secret, and not shown again.",
    )


class SigningSecretForm(forms.Form):
    signing_secret = forms.CharField(
        required=False,
        min_length=SHORTEST_SECRET,
        max_length=LONGEST_SECRET,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
        help_text="For a webhook only. Leave it empty to have one made.",
    )


class SubscriptionForm(forms.Form):
    tags = forms.CharField(
        label="Only targets with these tags",
        required=False,
        help_text="With commas between them. One is enough. Leave it empty for all the targets of its schedules.",
    )
    weekly_report = forms.BooleanField(
        label="Send the weekly report",
        required=False,
        help_text="Every Monday at 06:00 UTC, even if nothing happened, so that silence means something is wrong.",
    )

    def subscription(self) -> Subscription:
        return Subscription.model_validate({name: self.cleaned_data[name] for name in Subscription.model_fields})


class NewChannelForm(ChannelUrlForm, SigningSecretForm, SubscriptionForm):
    field_order = ["name", "kind", "url", "signing_secret"]

    name = forms.CharField(max_length=LONGEST_NAME, help_text="Schedules choose the channel by this name.")
    kind = forms.ChoiceField(choices=Channel.Kind.choices, initial=Channel.Kind.APPRISE, widget=forms.RadioSelect)
