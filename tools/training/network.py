"""The networks in PyTorch: the detector with its describer, the close-up network, and the context network."""

from typing import TypeAlias

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.pieces import layout
from vision.pieces.context import UNFOUND
from vision.pieces.layout import FEATURES

HIDDEN = 192
DEEPEST = 96
CONTEXT, RELATED = 96, 24
"""The context network's width for each detection, and for each pair."""
BLOCKS, HEADS = 3, 4
GAIN_STEP, HEAD_STEP = 0.2, 0.5
"""What its last layers' outputs are multiplied by, so that they learn at the pace of the others."""
DROPPED, JITTER = 0.1, 0.22
"""While it learns: the share of its inputs that are hidden on each mat, and the noise on the rest, in their spreads.

Without them it learns the scenes by heart.
"""


def _convolution(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False), nn.BatchNorm2d(outputs))


def _step(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(_convolution(inputs, outputs, stride), nn.ReLU(inplace=True))


class Residual(nn.Module):
    """Two convolutions with a skip connection."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(_step(width, width), _convolution(width, width))

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(features + self.branch(features))


def _stages(marks: int = 0) -> tuple[nn.Sequential, nn.Sequential, nn.Sequential]:
    """Down to a quarter, an eighth and a sixteenth of the picture's side."""
    return (
        nn.Sequential(_step(3, 16, 2), _step(16, 32, 2), Residual(32)),
        nn.Sequential(_step(32 + marks, 64, 2), Residual(64), Residual(64)),
        nn.Sequential(_step(64, DEEPEST, 2), Residual(DEEPEST), Residual(DEEPEST)),
    )


class Body(nn.Module):
    """The detector's encoder and decoder, from pixels to features at a quarter of their side."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter, self.eighth, self.sixteenth = _stages()
        self.sixteenth.append(_convolution(DEEPEST, 64, side=1))
        self.up_eighth = nn.Sequential(Residual(64), _convolution(64, FEATURES, side=1))
        self.across = _convolution(32, FEATURES, side=1)
        self.up_quarter = _step(FEATURES, FEATURES)

    def forward(self, pixels: Tensor) -> Tensor:
        quarter = self.quarter(pixels)
        eighth = self.eighth(quarter)
        eighth = self.up_eighth(eighth + functional.interpolate(self.sixteenth(eighth), scale_factor=2.0))
        merged = torch.relu(self.across(quarter) + functional.interpolate(eighth, scale_factor=2.0))
        features: Tensor = self.up_quarter(merged)
        return features


class Detector(nn.Module):
    """From pixels to each cell's features, and its rough centers and surface. Both have channels first."""

    def __init__(self) -> None:
        super().__init__()
        self.body = Body()
        self.maps = nn.Conv2d(FEATURES, layout.CENTERS.stop + len(layout.SURFACES), 1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        features = self.body(pixels)
        return features, self.maps(features)


class Describer(nn.Module):
    """An MLP from the features at a cell's `layout.TAPS` to `layout.DESCRIBED`."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Linear(len(layout.TAPS) * FEATURES, HIDDEN)
        self.mlp = nn.Linear(HIDDEN, HIDDEN)
        self.head = nn.Linear(HIDDEN + FEATURES, layout.DESCRIBED.stop)

    def forward(self, around: Tensor, own: Tensor) -> Tensor:
        hidden = torch.relu(self.embed(around))
        hidden = hidden + torch.relu(self.mlp(hidden))
        with torch.autocast("cpu", enabled=False):
            logits: Tensor = self.head(torch.cat([hidden.float(), own.float()], dim=1))
        return logits


class DetectorModel(nn.Module):
    """The detector and the describer, which are trained together."""

    def __init__(self) -> None:
        super().__init__()
        self.detector, self.describer = Detector(), Describer()
        for layer in (self.detector.maps, self.describer.head):
            assert layer.bias is not None
            nn.init.constant_(layer.bias[layout.CENTERS], -4.5)

    def describe(self, features: Tensor, cells: Tensor) -> Tensor:
        """`layout.DESCRIBED` for each row of sample, row and column. `features` has channels last."""
        _, height, width, _ = features.shape
        down, across = (cells[:, None, 1:] + torch.tensor(layout.TAPS)).unbind(-1)
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        places = ((cells[:, :1] * height + down) * width + across) * inside
        around = features.flatten(0, 2).index_select(0, places.flatten()).view(*places.shape, -1) * inside[..., None]
        logits: Tensor = self.describer(around.flatten(1), around[:, 0])
        return logits


class CloseUpBody(nn.Module):
    """The first half of `Body`, which it starts from. Its finest stage stays as it is, which halves a step's time."""

    def __init__(self) -> None:
        super().__init__()
        self.quarter, self.eighth, self.sixteenth = _stages(marks=1)
        self.quarter.requires_grad_(requires_grad=False)

    def inherit(self, body: Body) -> None:
        state = {name: weights for name, weights in body.state_dict().items() if name in self.state_dict()}
        widened = "eighth.0.0.0.weight"
        state[widened] = functional.pad(state[widened], (0, 0, 0, 0, 0, 1))
        self.load_state_dict(state)

    def forward(self, pixels: Tensor) -> Tensor:
        colors, marks = pixels.split([3, 1], dim=1)
        quarter = self.quarter.eval()(colors.contiguous(memory_format=torch.channels_last))
        marked = torch.cat([quarter, functional.avg_pool2d(marks, 4)], dim=1)
        features: Tensor = self.sixteenth(self.eighth(marked.contiguous(memory_format=torch.channels_last)))
        return features


class CloseUpModel(nn.Module):
    """Classifies one detection from a close-up of it."""

    def __init__(self) -> None:
        super().__init__()
        self.body = CloseUpBody()
        self.embed = nn.Linear(DEEPEST * layout.CLOSE_UP_PX[0] * layout.CLOSE_UP_PX[1] // 16**2, HIDDEN)
        self.mlp = nn.Linear(HIDDEN, HIDDEN)
        self.head = nn.Linear(HIDDEN, layout.PAIR.stop)

    def forward(self, pixels: Tensor) -> Tensor:
        hidden = torch.relu(self.embed(self.body(pixels).flatten(1)))
        logits: Tensor = self.head(hidden + torch.relu(self.mlp(hidden)))
        return logits


def _normed(hidden: Tensor) -> Tensor:
    return functional.layer_norm(hidden, (CONTEXT,))


class TransformerBlock(nn.Module):
    """Self-attention over a mat's detections, biased by how each two relate, and then an MLP."""

    def __init__(self) -> None:
        super().__init__()
        self.qkv, self.attention_bias = nn.Linear(CONTEXT, 3 * CONTEXT), nn.Linear(RELATED, HEADS)
        self.out_proj = nn.Linear(CONTEXT + HEADS * RELATED, CONTEXT)
        self.mlp_in, self.mlp_out = nn.Linear(CONTEXT, 2 * CONTEXT), nn.Linear(2 * CONTEXT, CONTEXT)

    def forward(self, hidden: Tensor, relations: Tensor, padding: Tensor | None) -> Tensor:
        # With no reshaping, which OpenCV would fix at the number of detections in the export's example.
        width = CONTEXT // HEADS
        parts = self.qkv(_normed(hidden)).split([width] * 3 * HEADS, dim=3)
        queries, keys, values = (torch.cat(parts[at : at + HEADS], dim=1) for at in range(0, len(parts), HEADS))
        scores = queries @ keys.transpose(2, 3) * width**-0.5 + self.attention_bias(relations).permute(0, 3, 1, 2)
        attention = (scores if padding is None else scores - 1e4 * padding[:, None, None]).softmax(dim=3)
        attended = attention @ values, (attention.transpose(1, 2) @ relations).transpose(1, 2)
        hidden = hidden + self.out_proj(torch.cat([head for of in attended for head in of.split([1] * HEADS, 1)], 3))
        output: Tensor = hidden + self.mlp_out(torch.relu(self.mlp_in(_normed(hidden))))
        return output


class ContextModel(nn.Module):
    """A small transformer that revises each of a mat's detections in the light of the others.

    It starts as the usual blend of the other networks, and learns a gain on each for each group of its outputs.
    """

    mean: Tensor
    spread: Tensor

    def __init__(self, detections: Tensor, relations: int) -> None:
        """`detections` are typical ones, whose mean and spread it keeps."""
        super().__init__()
        self.register_buffer("mean", detections.mean(dim=0))
        self.register_buffer("spread", 1.5 * detections.std(dim=0) + 0.05)
        groups = torch.zeros(layout.PAIR.stop, dtype=torch.long)
        groups[layout.ABOVE] = torch.tensor([1, 2, 2])
        groups[layout.PAINT] = groups[layout.PAIR] = 3
        groups[layout.FORM], groups[layout.ALONE] = 4, 5
        self._groups = functional.one_hot(groups).T.float()
        self.embed, self.embed_relations = nn.Linear(detections.shape[1], CONTEXT), nn.Linear(relations, RELATED)
        self.blocks = nn.ModuleList(TransformerBlock() for _ in range(BLOCKS))
        self.gain, self.head = nn.Linear(CONTEXT, 3 * len(self._groups)), nn.Linear(CONTEXT, layout.PAIR.stop)
        for weights in (*self.gain.parameters(), *self.head.parameters()):
            nn.init.zeros_(weights)
        nn.init.constant_(self.head.bias[UNFOUND], -11)

    def forward(
        self, detections: Tensor, relations: Tensor, sources: Tensor, gains: Tensor, padding: Tensor | None = None
    ) -> Tensor:
        """Takes the parts of a `ContextInput` for many mats, and which of their rows are no detections."""
        detections = (detections - self.mean) / self.spread
        if self.training:
            detections = (detections + JITTER * torch.randn_like(detections)) * functional.dropout(
                torch.ones_like(detections[:, :, :1]), DROPPED
            )
        hidden, related = self.embed(detections), torch.relu(self.embed_relations(relations))
        for block in self.blocks:
            hidden = block(hidden, related, padding)
        hidden = _normed(hidden)
        learned = torch.cat(self.gain(hidden).split([len(self._groups)] * 3, dim=3), dim=1)
        weighted = (GAIN_STEP * learned + gains) @ self._groups * sources
        logits: Tensor = weighted.sum(dim=1, keepdim=True) + HEAD_STEP * self.head(hidden)
        return logits


Model: TypeAlias = DetectorModel | CloseUpModel | ContextModel
