import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from tablewire.table.macros import read_macro
from tablewire_schemas.commands import Macro
from tablewire_schemas.errors import Refusal
from tests.support.tabletop import Tabletop
from tests.support.wire import MARA


def meaning(t, member, text, **fields):
    return to_builtins(read_macro(t.table, member, Macro(text=text, **fields)))


@pytest.mark.parametrize(
    "line",
    [
        "  CHECK   Sneak ",
        "/tw check sneak",
        "/TW  check\u00a0sneak",
        "/check sneak",
        "check sneak.",
        "check sneak !",
        "Mara: check sneak",
        "mara：check sneak",
        "check sneak as MARA",
        "check Mara sneak",
        "ｃｈｅｃｋ　ｓｎｅａｋ",
        "\ufeffcheck\tsneak\r\n",
    ],
)
def test_a_line_means_the_same_however_it_is_typed(t, line):
    assert t.send(t.sam, line)[0]["text"].startswith("Mara rolls sneak d10")


@pytest.mark.parametrize(
    "line", ["old joe: check shoot", "check Old  Joe shoot", "check shoot for old joe"]
)
def test_names_may_hold_spaces(t, line):
    assert t.send("gm", line)[0]["character"] == t.sheet("Old Joe")["id"]


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("chek sneak", "Did you mean “check”?"),
        ("sneak", "Did you mean “check sneak”?"),
        ("check snek", "Did you mean “sneak”?"),
        ("Marra: check sneak", "Did you mean “Mara”?"),
        ("help Old Jo with crowbar", "Did you mean “Old Joe”?"),
        ("undo everything", "“everything” is not understood"),
        ("   ", "empty"),
    ],
)
def test_a_slip_is_answered_with_advice(t, line, hint):
    assert hint in t.refusal(t.sam, line).message


@pytest.mark.parametrize(
    ("line", "visibility"),
    [
        ("secret check sneak", "gm"),
        ("Mara: GM check sneak", "gm"),
        ("secret Mara: check sneak", "gm"),
        ("blind check sneak", "blind"),
        ("/gmr 1d20", "gm"),
        ("/sr 1d20", "gm"),
        ("blind 2d6", "blind"),
    ],
)
def test_a_first_word_hides_a_roll(t, line, visibility):
    assert meaning(t, t.sam, line)["visibility"] == visibility


def test_a_wish_to_hide_is_never_dropped(t):
    assert t.refusal("gm", "secret stress Mara").code == "cannot_hide"


@pytest.mark.parametrize("line", ["roll d20 secret", "d20+1 Blind", "/r 2d6 gm."])
def test_a_wish_to_hide_is_not_taken_for_a_comment(t, line):
    assert "To hide the roll" in t.refusal(t.sam, line).message


@pytest.mark.parametrize("line", ["roll d20 # secret", "roll d20 secret door", "gm d20 secret"])
def test_a_comment_may_still_speak_of_secrets(t, line):
    assert t.send(t.sam, line)[0]["label"].startswith("secret")


def test_a_closing_mark_is_not_taken_for_a_name(t):
    assert t.send(t.sam, "breathe !")[0]["type"] == "breathe"


def test_a_house_rule_of_any_depth_is_refused_by_name(t):
    assert t.refusal("gm", f"rule {'.' * 1900}x 1").code == "bad_settings"


def test_the_macros_fields_fill_in_what_the_line_leaves_out(t):
    fields = {"character": "Old Joe", "visibility": "blind", "label": "From afar"}
    joe, mara = t.sheet("Old Joe")["id"], t.sheet("Mara")["id"]
    check = meaning(t, "gm", "check shoot", **fields)
    assert (check["character"], check["visibility"], check["label"]) == (joe, "blind", "From afar")
    check = meaning(t, "gm", "public check Mara shoot # Up close", **fields)
    assert (check["character"], check.get("visibility"), check["label"]) == (mara, None, "Up close")
    assert meaning(t, "gm", "pause", **fields) == {"type": "pause"}


def test_a_number_in_a_name_is_not_a_label(t):
    t.send("gm", "create Guard #2: bash dash sway")
    (roll,) = t.send("gm", "check Guard #2 bash # the door")
    assert (roll["character"], roll["label"]) == (t.sheet("Guard #2")["id"], "the door")


@pytest.mark.parametrize("line", ["roll 3d6!", "r 3d6!", "/r 3d6!", "3d6!"])
def test_free_dice_need_no_verb(t, line):
    assert t.send(t.sam, line)[0]["formula"] == t.send(t.sam, "roll 3d6x")[0]["formula"]


def test_a_formulas_error_points_into_the_line(t):
    line = "/tw Mara: roll  2d6 + (3"
    inner = t.refusal(t.sam, {"type": "roll", "formula": "2d6 + (3"})
    assert t.refusal(t.sam, line).position == line.index("2d6") + inner.position


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("rule stress_max 6", "stress_max", 6),
        ("rule Stress Max = 6", "stress_max", 6),
        ("rule stunt die none", "stunt_die", 0),
        ("rule bands.success=6", "bands", {"cost": 3, "success": 6}),
        ("rule starting dice d8, d6", "starting_dice", [8, 6]),
    ],
)
def test_a_house_rule_can_be_typed(t, line, key, value):
    t.send("gm", line)
    assert t.state()["settings"][key] == value


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ('skills ["a", "b", "c"]', "skills", ["a", "b", "c"]),
        ("skills = [“a”, ‘b’, «c»,]  # ours", "skills", ["a", "b", "c"]),
        ('skills "a", "b, c", "d=e"', "skills", ["a", "b, c", "d=e"]),
        ("skills [a, b, c]", "skills", ["a", "b", "c"]),
        ('tracks ["Heat 4"]', "tracks", [{"name": "Heat", "max": 4}]),
        ('tracks=[{name="Heat",max=4}]', "tracks", [{"name": "Heat", "max": 4}]),
        ('tracks {"Heat": 4},', "tracks", [{"name": "Heat", "max": 4}]),
        ("bands { cost = 2, success = 6 }", "bands", {"cost": 2, "success": 6}),
        ("words.stress 'Strain' # ours", "words", {"stress": "Strain"}),
        ("text_fields Ship's name, Debt [old]", "text_fields", ["Ship's name", "Debt [old]"]),
    ],
)
def test_a_house_rule_can_be_pasted_from_a_file(line, key, value):
    typed, sent = Tabletop(), Tabletop()
    typed.send("gm", f"rule {line}")
    sent.send("gm", {"type": "settings.change", "settings": {key: value}})
    assert typed.state()["settings"] == sent.state()["settings"]


@pytest.mark.parametrize(
    "value",
    ["[", '["Heat 4"', '"Heat" 4', 'Fuel, "Heat"', "[{name=Heat}]", '["Heat"] stress_max = 3'],
)
def test_a_house_rule_in_broken_syntax_is_refused(t, value):
    assert "Close each bracket" in t.refusal("gm", f"rule tracks {value}").message


def test_a_comment_is_never_taken_for_part_of_a_name(t):
    for comment in " # ours", " #ours", " ## ours", ",# ours", " #":
        assert "comment" in t.refusal("gm", f"rule tracks Heat 4, Fuel 6{comment}").message
    for value, name in ('"Cell # B"', "Cell # B"), ("Cell #2", "Cell #2"), ("C#", "C#"):
        t.send("gm", f"rule text_fields {value}")
        assert t.state()["settings"]["text_fields"] == [{"name": name}]


@pytest.mark.parametrize(
    ("line", "skill", "risk"),
    [
        ("Mara sneak # the dog wakes", "sneak", "the dog wakes"),
        ("Mara sneak dangerous #at 10:30", "sneak", "at 10:30"),
        ("Guard #2 sneak # the # key", "sneak", "the # key"),
        ("Mara # the dog wakes", None, "the dog wakes"),
        ("Mara Guard #2 wakes", None, "Guard #2 wakes"),
        ("Mara: the # key", None, "the # key"),
        ("Mara sneak#the dog wakes", "sneak", "the dog wakes"),
        ("Mara the C# key sticks", None, "the C# key sticks"),
        ("Mara sneak past room #B", None, "sneak past room #B"),
        ('Mara "the # key"', None, "the # key"),
    ],
)
def test_a_hash_starts_a_requests_risk_as_a_colon_does(t, line, skill, risk):
    t.send("gm", {**MARA, "name": "Guard #2"})
    t.send("gm", f"request {line}")
    request = t.sheet("Mara" if line.startswith("Mara") else "Guard #2")["request"]
    assert (request.get("skill"), request["risk"]) == (skill, risk)


def test_a_misspelt_skill_before_a_hash_is_caught(t):
    assert "Did you mean “sneak”" in t.refusal("gm", "request Mara snek # the dog wakes").message


def test_what_a_line_makes_is_held_to_the_same_limits(t):
    assert t.refusal(t.sam, "rename Mara to " + "x" * 81).code == "invalid"
    assert t.refusal("gm", "stress Mara 1000").code == "invalid"


@pytest.mark.parametrize("system", ["breathless", "2d6"])
@settings(max_examples=300)
@given(data=st.data())
def test_any_line_ends_in_events_or_a_refusal(system, data):
    t = Tabletop(system)
    examples = t.send("gm", "macros")["text"].splitlines()
    t.send("gm", next(line for line in examples if line.startswith("create")))
    words = sorted({word for line in examples for word in line.split()} | {*"#:.=", "as", "blind"})
    start = data.draw(st.sampled_from(examples)).split()[: data.draw(st.integers(0, 4))]
    rest = data.draw(st.lists(st.sampled_from(words) | st.text(max_size=4), max_size=4))
    with contextlib.suppress(Refusal):
        assert isinstance(t.send("gm", " ".join(start + rest)), list | dict)
