import pytest

from assistant.games.zoob import Zoob
from assistant.rules.box import BoxError
from tests.games.zoob.playing import box_with


def space(data, name):
    return next(each for each in data["board"]["spaces"] if each["id"] == name)


def unlink(data, name):
    data["board"]["links"] = [link for link in data["board"]["links"] if name not in link]


FAULTS = {
    "No path leads from space 3 to FINISH.": lambda data: unlink(data, "3"),
    "The link from 1 to 99 names space 99, which does not exist.": lambda data: data["board"]["links"].append(
        ["1", "99"]
    ),
    "Space 1 is linked to itself.": lambda data: data["board"]["links"].append(["1", "1"]),
    "The link from 2 to 1 is there twice.": lambda data: data["board"]["links"].append(["2", "1"]),
    "Space finish has more than 6 links.": lambda data: data["board"]["links"].extend(["finish", end] for end in "124"),
    "Space 4 lies outside the board.": lambda data: space(data, "4").update(x=-3),
    "Spaces 5 and 6 lie on top of each other.": lambda data: space(data, "6").update(x=50, y=150),
    "A board needs one FINISH, and this one has 2.": lambda data: space(data, "8").update(kind="finish"),
    "There is more than one red START.": lambda data: space(data, "start-blue").update(color="red"),
    "Space 7 needs one of these colors: red, yellow, green, blue, silver.": lambda data: space(data, "7").pop("color"),
    "Space 9 has a color, which only a piece or a START can have.": lambda data: space(data, "9").update(color="red"),
    "The card Barn takes 2 red more than the box has.": lambda data: data["cards"][0]["pieces"].update(red=9),
    "The card Rocket takes no pieces.": lambda data: data["cards"][1].update(pieces={}),
    "There is more than one card fish.": lambda data: data["cards"][2].update(id="fish"),
    "The picture gone.png is not in the box.": lambda data: data["cards"][3].update(picture="gone.png"),
    "ZOOB pieces are red, yellow, green, blue or silver, not pink.": lambda data: data["pieces"].update(pink=1),
}


def faults_of(change):
    with pytest.raises(BoxError) as caught:
        Zoob(box_with(change))
    return caught.value.faults


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_named(fault):
    assert faults_of(FAULTS[fault]) == (fault,)


def test_all_faults_are_named_at_once():
    assert sorted(faults_of(lambda data: [change(data) for change in FAULTS.values()])) == sorted(FAULTS)


def test_data_of_the_wrong_shape_is_refused_with_its_place():
    (fault,) = faults_of(lambda data: space(data, "1").update(kind="trap"))
    assert "$.board.spaces[1].kind" in fault
