"""What holds for every message that the bot sends, in every test."""

from rules.text.printed import units

# Discord counts in UTF-16 units. SimCord counts characters, and discord.py does not count.
LONGEST = {
    "content": 2000,
    "title": 256,
    "description": 4096,
    "text": 2048,
    "custom_id": 100,
    "placeholder": 150,
    "label": 80,
}
LONGEST_IN_A_MENU = 100
LONGEST_CARD = 6000


def check_request(request):
    body = request.json if isinstance(request.json, dict) else {}
    body = body.get("data") or body
    if body.get("content") or body.get("embeds"):
        allowed = body["allowed_mentions"]
        assert allowed["parse"] == [], "only users who are named may be pinged"
        assert not allowed.get("roles")
    _check_lengths(body)
    for embed in body.get("embeds") or ():
        footer = embed.get("footer", {})
        _check_lengths(embed | footer)
        texts = [embed.get("title", ""), embed.get("description", ""), footer.get("text", "")]
        texts += [field["name"] + field["value"] for field in embed.get("fields", ())]
        assert sum(map(units, texts)) <= LONGEST_CARD
    for row in body.get("components") or ():
        assert "disabled" not in row.get("component", ()), "Discord refuses that in a form"
        for control in row.get("components", ()):
            _check_lengths(control)
            for option in control.get("options", ()):
                texts = (option["label"], option["value"], option.get("description") or "")
                assert max(map(units, texts)) <= LONGEST_IN_A_MENU, option


def _check_lengths(part):
    for key, longest in LONGEST.items():
        assert units(part.get(key) or "") <= longest, f"Discord refuses this {key}: {part[key]}"
