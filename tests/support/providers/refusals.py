"""How providers turn a request down, where they have a way of their own. Pass one to `StandIn.script`."""

from tests.support.providers.answer import Answer

_BLOCKED = "org.archive.wayback.exception.AdministrativeAccessControlException: Blocked Site Error"

BAD_KEY = {
    "builtwith": Answer(body={"Results": None, "Errors": [{"Message": "Wrong key", "Code": -2}]}),
    "fofa": Answer(body={"error": True, "errmsg": "[-700] 账号无效"}),
    "hunterhow": Answer(body={"code": 401, "message": "Token expired"}),
    "mojeek": Answer(body={"response": {"status": "ERROR: Access Denied"}}),
    "onyphe": Answer(400, {"error": 3, "status": "nok", "text": "Invalid API key format"}),
    "netlas": Answer(400, {"detail": "Request had invalid authorization credentials: API key not found"}),
    "projectdiscovery": Answer(400, {"valid": False, "message": "invalid pdcp_api_token"}),
}

SPENT_QUOTA = {
    "builtwith": Answer(body={"Results": None, "Errors": [{"Message": "No credits", "Code": -3}]}),
    "fofa": Answer(body={"error": True, "errmsg": "[820031] F点余额不足"}),
    "hunterhow": Answer(body={"code": 40001, "message": "Exceed the daily query usage limit"}),
    "mojeek": Answer(body={"response": {"status": "ERROR: Daily Limit Reached"}}),
    "zoomeye": Answer(402, {"code": "credits_insufficent"}),
    "brave": Answer(402, {"type": "ErrorResponse", "error": {"status": 402, "code": "USAGE_LIMIT_EXCEEDED"}}),
    "fullhunt": Answer(400, {"status": 400, "message": "credit_limit_reached"}),
    "netlas": Answer(429, {"type": "daily_request_limit_exceeded", "title": "Limit", "detail": "Try tomorrow"}),
}

# Replies about a target that do not say that it has no names.
NOT_LISTED = {
    "fullhunt": Answer(404, {"status": 404, "message": "domain_not_found"}),
    "leakix": Answer(404, {"title": "Not Found", "description": "Host not found"}),
    "securityscorecard": Answer(404, {"error": {"statusCode": 404}}),
    "shodanct": Answer(404, {"detail": "Not found"}),
    "waybackarchive": Answer(403, _BLOCKED, {"X-Archive-Wayback-Runtime-Error": _BLOCKED}),
}
