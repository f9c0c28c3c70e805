"""The third network, which weighs all finds on a mat together. `tools.training.network` has the same in PyTorch.

Pieces of one color are of one plastic, upright ones lean alike, players stack often or never, and two finds may be one
piece. No find shows any of that alone.
"""

import numpy as np
from numpy.typing import NDArray

from vision.pieces import layout
from vision.pieces.briefing import Brief
from vision.pieces.network import Floats, Trained
from vision.pieces.peaks import softmax

BLOCKS, HEADS = 3, 4
QUESTIONS = np.zeros(layout.PAIR.stop, int)
"""For each column of an answer. A find has gains of its own for each question."""
QUESTIONS[layout.ABOVE] = 1, 2, 2
QUESTIONS[layout.PAINT] = QUESTIONS[layout.PAIR] = 3
QUESTIONS[layout.FORM], QUESTIONS[layout.ALONE] = 4, 5
GAIN_STEP, HEAD_STEP = 0.2, 0.5
"""What the last layers' outputs are multiplied by, so that they learn at the pace of the others."""
MOST_DISMISSED = 1.75
"""How far the rest of a mat may lower a pyramid's logit for being a stack. Anybody may stack just one."""


def _normed(hidden: Floats) -> Floats:
    centered = hidden - hidden.sum(axis=1, keepdims=True) / hidden.shape[1]
    return np.asarray(centered / np.sqrt((centered * centered).sum(axis=1, keepdims=True) / hidden.shape[1] + 1e-5))


class ContextNetwork(Trained):
    """A small transformer that revises each detection in the light of the others on its mat."""

    FILE = "context.npz"

    def weigh(self, brief: Brief, pyramids: NDArray[np.bool_]) -> Floats:
        """A row of logits for each find, in the layout of a close-up's answer."""
        count, (mean, spread) = len(brief.finds), self._layers["usual"]
        hidden = self._linear("embed", (brief.finds - mean) / spread)
        relations = np.maximum(self._linear("embed_relations", brief.relations.reshape(count * count, -1)), 0)
        for number in range(BLOCKS):
            hidden = self._block(f"blocks.{number}", hidden, relations)
        hidden = _normed(hidden)
        gains = GAIN_STEP * self._linear("gain", hidden).reshape(*brief.gains.shape, -1) + brief.gains[..., None]
        told = (gains[..., QUESTIONS] * brief.sources).sum(axis=1) + HEAD_STEP * self._linear("head", hidden)
        stacked = (brief.gains * brief.sources[..., layout.ABOVE.start]).sum(axis=1)
        told[pyramids, layout.ABOVE.start] = np.maximum(told[:, layout.ABOVE.start], stacked - MOST_DISMISSED)[pyramids]
        return np.asarray(told, np.float32)

    def _block(self, name: str, hidden: Floats, relations: Floats) -> Floats:
        """One transformer block: self-attention over a mat's detections, then an MLP."""
        count = len(hidden)
        queries, keys, values = (
            self._linear(f"{name}.qkv", _normed(hidden)).reshape(count, 3, HEADS, -1).transpose(1, 2, 0, 3)
        )
        bias = self._linear(f"{name}.attention_bias", relations).T.reshape(HEADS, count, count)
        attention = softmax(queries @ keys.swapaxes(1, 2) * queries.shape[2] ** -0.5 + bias)
        attended = (attention @ values).swapaxes(0, 1), attention.swapaxes(0, 1) @ relations.reshape(count, count, -1)
        hidden = hidden + self._linear(f"{name}.out_proj", np.hstack([part.reshape(count, -1) for part in attended]))
        return hidden + self._linear(f"{name}.mlp_out", np.maximum(self._linear(f"{name}.mlp_in", _normed(hidden)), 0))
