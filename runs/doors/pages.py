"""The released name of `harvestview.lib.web.views`."""

import sys

from harvestview.lib.web import views

sys.modules[__name__] = views
