"""When a game's question may keep the prompt that it was worded as before."""

from tablewire.games.interface import Question


def test_a_question_repeats_only_with_the_same_wording_of_the_same_things():
    mara, jonas = ["Mara"], ["Jonas"]
    earlier = Question("vote", str, (mara,))
    assert Question("vote", str, (mara,)).repeats(earlier)
    for word, about in (str, (["Mara"],)), (str, (mara, jonas)), (str, ()), (repr, (mara,)):
        assert not Question("vote", word, about).repeats(earlier)
