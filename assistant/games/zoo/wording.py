"""The rules in our own words, and the phrases that several parts of the game share."""

from assistant.games.zoo.state import STARTING_COINS
from assistant.rules.contract import Rule
from assistant.rules.pieces import numbered
from assistant.rules.setup import HeadStart, Option, Setup
from i18n import tr, trn

BOXED_RULES = Option(
    "boxed_rules",
    "Boxed rules",
    "Bushes earn trees, and a player who has a color or bushes alone gets one visitor or tree instead of two.",
)
HEAD_STARTS = tuple(
    HeadStart(extra, trn("{count} extra coin", "{count} extra coins", extra), wins)
    for extra, wins in {3: 6, 6: 7, 10: 8}.items()
)

MISFITS = {
    "overlap": "There is a tile there already.",
    "grass": "A path would run into grass.",
    "detached": "The tile has to continue one of the zoo's paths.",
}

RULES = (
    Rule(
        "setup",
        "Getting ready",
        "Start tile, shack and coins",
        "Everyone puts a start tile on the table with room around it, and stands a shack on it that hides 8 coins. "
        "The other tiles are mixed face down. Luck decides the order of the flags on the flagpole.",
    ),
    Rule(
        "row",
        "A round",
        "The row",
        "Turn up five tiles in a row, from left to right. They are sold one at a time, starting with the one that was "
        "laid last.",
    ),
    Rule(
        "bid",
        "A round",
        "The auction",
        "Everyone bids in secret, and all bids are shown together. Whoever bid most pays the bank and gets the tile. "
        "The others pay nothing.",
    ),
    Rule(
        "tie",
        "A round",
        "The flagpole",
        "When the highest bids are equal, the player whose flag flies higher gets the tile. That flag then drops to "
        "the bottom of the pole.",
    ),
    Rule(
        "zero",
        "A round",
        "Bidding nothing",
        "You may bid 0. If everyone does, that is an ordinary tie. Only a flag that has won a tie moves.",
        "ruling",
    ),
    Rule(
        "place",
        "Your zoo",
        "Placing a tile",
        "The buyer adds the tile to their own zoo, half against half like a domino, so that it carries on at least "
        "one path. Tiles that are already in a zoo stay where they are.",
    ),
    Rule("grass", "Your zoo", "Paths and grass", "A path may never end against the grass of another tile."),
    Rule(
        "grid",
        "Your zoo",
        "The grid",
        "Halves line up like the squares of a chessboard. A tile may point any of four ways, and may lie along "
        "another's long side. Paths and grass have to match on both sides of every seam. A path may end at bare table.",
        "ruling",
    ),
    Rule(
        "aside",
        "Your zoo",
        "A tile that fits nowhere",
        "If you buy a tile that has no place in your zoo, you still pay, and the tile goes back in the box. Your phone "
        "warns you before you bid.",
        "ruling",
    ),
    Rule(
        "visitors",
        "Visitors and benches",
        "Visitors",
        "Touching halves of one color are a group, and its stars are its size. In each color, two visitors stand on "
        "the biggest group on the table, and one on the biggest group of any other player.",
    ),
    Rule(
        "groups",
        "Visitors and benches",
        "Equal groups",
        "Halves that meet only at a corner do not touch. Just your best group of a color counts. Between groups of "
        "equal size, the one that grew more recently wins. Visitors are given out anew after each tile.",
        "ruling",
    ),
    Rule("benches", "Visitors and benches", "Benches", "Close a ring of paths, and a bench goes inside it."),
    Rule(
        "loops",
        "Visitors and benches",
        "Counting rings",
        "Every area that paths shut in holds one bench, even if it is bare table. One tile can earn two. Nobody can "
        "take a bench from you.",
        "ruling",
    ),
    Rule(
        "score",
        "Scoring",
        "Points and income",
        "After the fifth tile, add up your visitors and benches and multiply by the number of the round. Then take "
        "one coin for each tile in your zoo. After round 5, the player with the most points wins.",
    ),
    Rule(
        "close",
        "Scoring",
        "Start tiles and equal scores",
        "A start tile brings no coin. If the best scores are equal, the higher flag wins the game.",
        "ruling",
    ),
    Rule(
        "boxed",
        "Options",
        "Boxed rules",
        "Count the bushes on your tiles: the most earn two trees, the second most one, with ties as for groups. A tree "
        "scores like a visitor. While nobody else has a color, or bushes, you get one visitor or tree for it, not two.",
        "option",
    ),
    Rule(
        "score_pad",
        "Options",
        "Score pad only",
        "For tiles that the umpire has not been taught. Run the auctions and place the visitors yourselves. After each "
        "round, enter everyone's visitors and benches, and the umpire adds up.",
        "option",
    ),
    Rule(
        "head_start",
        "Options",
        tr("Head start"),
        tr("A player with a head start begins with that many extra coins. Everyone knows how many."),
        "option",
    ),
)


def head_start_notes(setup: Setup) -> tuple[str, ...]:
    return tuple(
        tr(
            "With the head start, {name} begins with {coins} coins.",
            name=player.name,
            coins=STARTING_COINS + player.head_start,
        )
        for player in setup.players
        if player.head_start
    )


def coins(count: int) -> str:
    return numbered(count, "coin")
