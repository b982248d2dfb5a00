from vulnagent.analysis.taint import Fact, Label, Taint
from vulnagent.analysis.values import NONE, OPAQUE, OneOf, Value, join, union, unknown

INPUT = Taint("remote", "request", ("name",))
LABEL = Label("it is checked", None, frozenset({"all"}))


def an_object(identity):
    return Value((OPAQUE,), identity=identity)


def test_a_join_remembers_which_objects_it_may_be():
    assert join(an_object("a"), an_object("b")).identity == OneOf(("a", "b"))


def test_joining_an_object_again_changes_nothing():
    either = join(an_object("a"), an_object("b"))

    assert join(either, an_object("a")) is either


def test_an_object_or_none_is_still_that_object():
    assert join(NONE, an_object("a")).identity == "a"


def test_a_join_of_many_objects_forgets_them_for_good():
    assert union(map(an_object, range(20))).identity is None


def test_a_check_of_the_whole_covers_a_part_but_not_the_reverse():
    (part,) = unknown((INPUT,)).derived(0).taints

    assert part.under((Fact(INPUT.source, INPUT.path, LABEL),)).labels == {LABEL}
    assert not INPUT.under((Fact(part.source, part.path, LABEL),)).labels


def test_cutting_the_structure_keeps_the_input():
    nested = Value((OPAQUE,), fields={"outer": Value((OPAQUE,), fields={"inner": unknown((INPUT,))})})

    assert nested.cut(0).taints == (INPUT,)
