from datetime import datetime

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from harvestview.lib.messages import counted
from harvestview.lib.web.views import (
    actor,
    acts,
    ask_to_confirm,
    is_confirmed,
    paginate,
    refusal_as_form_errors,
    refusal_as_message,
    render_page,
    shows,
)
from schedules.alerts import channels
from schedules.alerts.forms import ChannelUrlForm, NewChannelForm, SigningSecretForm, SubscriptionForm
from schedules.alerts.messages import body
from schedules.alerts.models import Channel, Delivery


@shows("alerts.view_channel")
def channel_list(request: HttpRequest) -> HttpResponse:
    pending = Delivery.objects.filter(next_attempt_at__isnull=False)
    waiting = dict(pending.values_list("channel").annotate(Count("id")))
    context = {
        "channels": [(channel, waiting.get(channel.id, 0)) for channel in Channel.objects.all()],
        "page": paginate(request, Delivery.objects.select_related("channel").defer("alert").order_by("-id")),
        "active": bool(waiting),
    }
    return render_page(request, "alerts/channels.html", context, fragment="alerts/_channels.html")


@shows("alerts.view_channel")
def delivery_detail(request: HttpRequest, delivery_id: int) -> HttpResponse:
    delivery = get_object_or_404(Delivery.objects.select_related("channel"), id=delivery_id)
    failures = [(datetime.fromisoformat(each["at"]), each["reason"]) for each in reversed(delivery.failures)]
    context = {"delivery": delivery, "body": body(delivery.alert), "failures": failures}
    return render(request, "alerts/delivery.html", context)


@acts("alerts.change_delivery")
def discard(request: HttpRequest, delivery_id: int) -> HttpResponse:
    delivery = get_object_or_404(Delivery, id=delivery_id)
    if channels.discard(delivery.channel, actor(request), delivery):
        messages.success(request, "The alert is discarded.")
    else:
        messages.error(request, "This alert has been sent or discarded already.")
    return redirect("alerts:delivery", delivery_id)


@acts("alerts.change_delivery")
def send_again(request: HttpRequest, delivery_id: int) -> HttpResponse:
    with refusal_as_message(request):
        channels.send_again(get_object_or_404(Delivery, id=delivery_id), actor(request))
        messages.success(request, "The alert is back in the outbox, for whoever has not had it.")
    return redirect("alerts:delivery", delivery_id)


@acts("alerts.change_delivery")
def discard_waiting(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = get_object_or_404(Channel, id=channel_id)
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Discard every alert that is waiting for “{channel}”?",
            consequence="They stay in the delivery log. No later alert repeats what they tell.",
            button="Discard",
            back=reverse("alerts:channels"),
            danger=True,
        )
    messages.success(request, f"Discarded {counted(channels.discard(channel, actor(request)), 'alert')}.")
    return redirect("alerts:channels")


@permission_required("alerts.add_channel", raise_exception=True)
@never_cache
def add_channel(request: HttpRequest) -> HttpResponse:
    form = NewChannelForm(request.POST or None)
    if form.is_valid():
        with refusal_as_form_errors(form):
            channel = channels.add(**form.cleaned_data | dict(form.subscription()), actor=actor(request))
            if channel.signing_secret != form.cleaned_data["signing_secret"] and channel.signing_secret:
                # No redirect, because the secret would have to be put in a cookie or a session to cross one.
                return render(request, "alerts/secret.html", {"channel": channel})
            messages.success(request, f"{channel} is added. Send it a test, then choose it in a schedule.")
            return redirect("alerts:channels")
    return render(request, "alerts/channel_form.html", {"form": form})


@permission_required("alerts.change_channel", raise_exception=True)
@never_cache
def change_url(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = get_object_or_404(Channel, id=channel_id)
    form = ChannelUrlForm(request.POST or None)
    if form.is_valid():
        with refusal_as_form_errors(form):
            channels.redirect(channel, form.cleaned_data["url"], actor(request))
            messages.success(request, f"{channel} has its new URL.")
            return redirect("alerts:channels")
    return render(request, "alerts/channel_form.html", {"form": form, "channel": channel})


@permission_required("alerts.change_channel", raise_exception=True)
def subscribe(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = get_object_or_404(Channel, id=channel_id)
    initial = {"tags": ", ".join(channel.tags), "weekly_report": channel.weekly_report}
    form = SubscriptionForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with refusal_as_form_errors(form):
            channels.subscribe(channel, form.subscription(), actor(request))
            messages.success(request, f"{channel} is saved.")
            return redirect("alerts:channels")
    return render(request, "alerts/subscription.html", {"form": form, "channel": channel})


@permission_required("alerts.change_channel", raise_exception=True)
@never_cache
def change_secret(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = get_object_or_404(Channel, id=channel_id, kind=Channel.Kind.WEBHOOK)
    form = SigningSecretForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "alerts/secret_form.html", {"form": form, "channel": channel})
    channels.change_secret(channel, form.cleaned_data["signing_secret"], actor(request))
    if not form.cleaned_data["signing_secret"]:
        return render(request, "alerts/secret.html", {"channel": channel, "is_changed": True})
    messages.success(request, f"{channel} has its new signing secret.")
    return redirect("alerts:channels")


@acts("alerts.change_channel")
def send_test(request: HttpRequest, channel_id: int) -> HttpResponse:
    delivery = channels.send_test(get_object_or_404(Channel, id=channel_id), actor(request))
    (messages.error if delivery.last_error else messages.success)(request, channels.how_it_went(delivery))
    return redirect("alerts:channels")


@acts("alerts.delete_channel")
def delete_channel(request: HttpRequest, channel_id: int) -> HttpResponse:
    channel = get_object_or_404(Channel, id=channel_id)
    if not is_confirmed(request):
        return ask_to_confirm(
            request,
            question=f"Delete the channel “{channel}”?",
            consequence="Its delivery log goes with it, and so does any alert that is still waiting for it.",
            button="Delete",
            back=reverse("alerts:channels"),
            danger=True,
        )
    with refusal_as_message(request):
        channels.remove(channel, actor(request))
        messages.success(request, f"{channel} is deleted.")
    return redirect("alerts:channels")
