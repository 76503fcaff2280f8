from django import template

from runs.queue.health import health

register = template.Library()
register.simple_tag(health)
