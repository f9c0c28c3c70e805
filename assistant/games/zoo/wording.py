"""The rules in our own words, and the phrases that several parts of the game share."""

from assistant.games.zoo.state import STARTING_COINS
from assistant.rules.contract import Rule
from assistant.rules.setup import HeadStart, Option, Setup
from i18n import tr, trn

BOXED_RULES = Option(
    "boxed_rules",
    tr("Boxed rules"),
    tr("Bushes earn trees, and a player who has a color or bushes alone gets one visitor or tree instead of two."),
)
HEAD_STARTS = tuple(
    HeadStart(extra, trn("{count} extra coin", "{count} extra coins", extra), wins)
    for extra, wins in {2: 6, 6: 7, 12: 8}.items()
)

MISFITS = {
    "overlap": tr("There is a tile there already."),
    "grass": tr("A path would run into grass."),
    "detached": tr("The tile has to continue one of the zoo's paths."),
}

RULES = (
    Rule(
        "setup",
        tr("Getting ready"),
        tr("Start tile, shack and coins"),
        tr(
            "Everyone puts a start tile on the table with room around it, and stands a shack on it that hides 8 coins. "
            "The other tiles are mixed face down. Luck decides the order of the flags on the flagpole."
        ),
    ),
    Rule(
        "row",
        tr("A round"),
        tr("The row"),
        tr(
            "Turn up five tiles in a row, from left to right. They are sold one at a time, starting with the one that "
            "was laid last."
        ),
    ),
    Rule(
        "bid",
        tr("A round"),
        tr("The auction"),
        tr(
            "Everyone bids in secret, and all bids are shown together. Whoever bid most pays the bank and gets the "
            "tile. The others pay nothing."
        ),
    ),
    Rule(
        "tie",
        tr("A round"),
        tr("The flagpole"),
        tr(
            "When the highest bids are equal, the player whose flag flies higher gets the tile. That flag then drops "
            "to the bottom of the pole."
        ),
    ),
    Rule(
        "zero",
        tr("A round"),
        tr("Bidding nothing"),
        tr("You may bid 0. If everyone does, that is an ordinary tie. Only a flag that has won a tie moves."),
        "ruling",
    ),
    Rule(
        "place",
        tr("Your zoo"),
        tr("Placing a tile"),
        tr(
            "The buyer adds the tile to their own zoo, half against half like a domino, so that it carries on at least "
            "one path. Tiles that are already in a zoo stay where they are."
        ),
    ),
    Rule("grass", tr("Your zoo"), tr("Paths and grass"), tr("A path may never end against the grass of another tile.")),
    Rule(
        "grid",
        tr("Your zoo"),
        tr("The grid"),
        tr(
            "Halves line up like the squares of a chessboard. A tile may point any of four ways, and may lie along "
            "another's long side. Paths and grass have to match on both sides of every seam. A path may end at bare "
            "table."
        ),
        "ruling",
    ),
    Rule(
        "aside",
        tr("Your zoo"),
        tr("A tile that fits nowhere"),
        tr(
            "If you buy a tile that has no place in your zoo, you still pay, and the tile goes back in the box. Your "
            "phone warns you before you bid."
        ),
        "ruling",
    ),
    Rule(
        "visitors",
        tr("Visitors and benches"),
        tr("Visitors"),
        tr(
            "Touching halves of one color are a group, and its stars are its size. In each color, two visitors stand "
            "on the biggest group on the table, and one on the biggest group of any other player."
        ),
    ),
    Rule(
        "groups",
        tr("Visitors and benches"),
        tr("Equal groups"),
        tr(
            "Halves that meet only at a corner do not touch. Just your best group of a color counts. Between groups of "
            "equal size, the one that grew more recently wins. Visitors are given out anew after each tile."
        ),
        "ruling",
    ),
    Rule(
        "benches", tr("Visitors and benches"), tr("Benches"), tr("Close a ring of paths, and a bench goes inside it.")
    ),
    Rule(
        "loops",
        tr("Visitors and benches"),
        tr("Counting rings"),
        tr(
            "Every area that paths shut in holds one bench, even if it is bare table. One tile can earn two. Nobody "
            "can take a bench from you."
        ),
        "ruling",
    ),
    Rule(
        "score",
        tr("Scoring"),
        tr("Points and income"),
        tr(
            "After the fifth tile, add up your visitors and benches and multiply by the number of the round. Then take "
            "one coin for each tile in your zoo. After round 5, the player with the most points wins."
        ),
    ),
    Rule(
        "close",
        tr("Scoring"),
        tr("Start tiles and equal scores"),
        tr("A start tile brings no coin. If the best scores are equal, the higher flag wins the game."),
        "ruling",
    ),
    Rule(
        "boxed",
        tr("Options"),
        tr("Boxed rules"),
        tr(
            "Count the bushes on your tiles: the most earn two trees, the second most one, with ties as for groups. A "
            "tree scores like a visitor. While nobody else has a color, or bushes, you get one visitor or tree for it, "
            "not two."
        ),
        "option",
    ),
    Rule(
        "score_pad",
        tr("Options"),
        tr("Score pad only"),
        tr(
            "For tiles that the umpire has not been taught. Run the auctions and place the visitors yourselves. After "
            "each round, enter everyone's visitors and benches, and the umpire adds up."
        ),
        "option",
    ),
    Rule(
        "head_start",
        tr("Options"),
        tr("Head start"),
        tr("A player with a head start begins with that many extra coins. Everyone knows how many."),
        "option",
    ),
)


def head_start_notes(setup: Setup) -> tuple[str, ...]:
    return tuple(
        tr(
            "With the head start, {name} begins with {coins}.",
            name=player.name,
            coins=coins(STARTING_COINS + player.head_start),
        )
        for player in setup.players
        if player.head_start
    )


def zoo_of(name: str) -> str:
    return tr("{name}'s zoo", name=name)


def with_number(name: str, number: int) -> str:
    # Translators: one entry of a list of bids or points, as in "Ana 3".
    return tr("{name} {number}", name=name, number=number)


def coins(count: int) -> str:
    return trn("{count} coin", "{count} coins", count)
