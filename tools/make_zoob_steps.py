"""Write the pictures that screens show of ZOOB's builder's deck: `python -m tools.make_zoob_steps`."""

from pathlib import Path

from assistant.games import zoob
from assistant.games.zoob.models import MODELS
from assistant.games.zoob.printables.model_pictures import svg

FOLDER = Path(zoob.__file__).parent / "static" / "models"

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for model in MODELS:
        (FOLDER / f"{model.id}.svg").write_text(svg(model))
