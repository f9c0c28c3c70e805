import pytest

from assistant.games.zoo.printables.tiles import CONTENTS
from assistant.games.zoo.teaching.draft import DraftTile, ZooDraft
from assistant.games.zoo.titles import animals_title, the_tile, tile_title
from tests.languages.pseudo import english_in, pseudo_language


@pytest.fixture(scope="module")
def pseudo():
    with pseudo_language() as language:
        yield language.translate


def test_every_title_that_umpire_makes_up_is_translated(pseudo):
    taught = tuple(DraftTile(at, None, (), ("gray", "orange"), (1, 3), start=at > 0) for at in range(8))
    draft = ZooDraft(id="a", game="zoo", name="Ours", tiles=taught)
    for title in [*map(draft.title, taught), *(tile.title for tile in CONTENTS.tiles + CONTENTS.start_tiles)]:
        assert (tile_title(title), the_tile(title)) == (title, f"the {title}")
        assert not english_in(pseudo(tile_title(title)) + pseudo(the_tile(title)))
    assert not english_in(" ".join(pseudo(animals_title(kind)) for kind in CONTENTS.colors.values()))


def test_a_typed_title_stays_as_typed(pseudo):
    assert pseudo(tile_title("lion and parrot tile")) == "lion and parrot tile"
    assert english_in(pseudo(the_tile("lion and parrot tile"))) == ["lion", "and", "parrot", "tile"]
    assert the_tile("My pond") == "My pond"
