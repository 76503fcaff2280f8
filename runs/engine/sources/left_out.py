"""theHarvester's sources that HarvestView does without, and why."""

_REASONS = {
    "it scrapes a search engine's pages": ("baidu", "yahoo"),
    "it starts a scan of the target": ("criminalip", "pentesttools", "subdomainfinderc99"),
    "it returns leaked or stolen credentials": ("dehashed", "hudsonrock", "leaklookup"),
    "it returns data about named people": ("hibpverified", "intelx", "rocketreach", "sherlockeye", "tomba"),
    "it gives instant answers, which are blank for most domains": ("duckduckgo",),
    "it only verifies the name that it is given, and lists no hosts": ("dymo",),
    "its provider has closed": ("threatcrowd",),
    "it cannot search by domain": ("bitbucket",),
    "it did nothing, and theHarvester has removed it": ("linkedin", "netcraft", "omnisint", "sublist3r"),
    "projectdiscovery has taken its place": ("chaos",),
    "zoomeye has taken its place": ("zoomeyeapi",),
    "it is called subdomainapp here": ("subdomainapi",),
}
LEFT_OUT = {name: reason for reason, names in _REASONS.items() for name in names}
