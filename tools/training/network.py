"""The networks: one that sees a whole view, one for close-ups, and one that weighs a mat's finds together."""

from typing import TypeAlias

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.pieces import context, layout
from vision.pieces.briefing import UNFOUND
from vision.pieces.layout import FEATURES

HIDDEN = 192
DEEPEST = 96
CONTEXT, RELATED = 96, 24
"""What the third network holds of each find, and of each two."""
DROPPED, JITTER = 0.1, 0.22
"""While it learns: the share of its inputs that are hidden on each mat, and the noise on the rest, in their spreads.

Without them it learns the scenes by heart.
"""


def _convolution(inputs: int, outputs: int, stride: int = 1, side: int = 3) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False), nn.BatchNorm2d(outputs))


def _step(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(_convolution(inputs, outputs, stride), nn.ReLU(inplace=True))


class Residual(nn.Module):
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


class Network(nn.Module):
    """`vision.pieces.network` runs the same, without PyTorch. Features have their channels last."""

    shape = (3, layout.VIEW_HEIGHT_PX, layout.VIEW_WIDTH_PX)

    def __init__(self) -> None:
        super().__init__()
        self.body = Body()
        self.maps = nn.Linear(FEATURES, layout.CENTERS.stop + len(layout.SURFACES))
        self.gather = nn.Linear(len(layout.TAPS) * FEATURES, HIDDEN)
        self.ponder = nn.Linear(HIDDEN, HIDDEN)
        self.tell = nn.Linear(HIDDEN + FEATURES, layout.DESCRIBED.stop)
        for layer in (self.maps, self.tell):
            nn.init.constant_(layer.bias[layout.CENTERS], -4.5)

    def describe(self, features: Tensor, cells: Tensor) -> Tensor:
        """`layout.DESCRIBED` for each row of sample, row and column."""
        _, height, width, _ = features.shape
        down, across = (cells[:, None, 1:] + torch.tensor(layout.TAPS)).unbind(-1)
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        places = ((cells[:, :1] * height + down) * width + across) * inside
        around = features.flatten(0, 2).index_select(0, places.flatten()).view(*places.shape, -1) * inside[..., None]
        hidden = torch.relu(self.gather(around.flatten(1)))
        hidden = hidden + torch.relu(self.ponder(hidden))
        with torch.autocast("cpu", enabled=False):
            told: Tensor = self.tell(torch.cat([hidden.float(), around[:, 0].float()], dim=1))
        return told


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


class CloseUpNetwork(nn.Module):
    shape = (4, *layout.CLOSE_UP_PX[::-1])

    def __init__(self) -> None:
        super().__init__()
        self.body = CloseUpBody()
        self.gather = nn.Linear(DEEPEST * (self.shape[1] // 16) * (self.shape[2] // 16), HIDDEN)
        self.ponder = nn.Linear(HIDDEN, HIDDEN)
        self.tell = nn.Linear(HIDDEN, layout.PAIR.stop)

    def forward(self, pixels: Tensor) -> Tensor:
        hidden = torch.relu(self.gather(self.body(pixels).flatten(1)))
        told: Tensor = self.tell(hidden + torch.relu(self.ponder(hidden)))
        return told


def _normed(hidden: Tensor) -> Tensor:
    return functional.layer_norm(hidden, (CONTEXT,))


class Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.ask, self.heed = nn.Linear(CONTEXT, 3 * CONTEXT), nn.Linear(RELATED, context.HEADS)
        self.hear = nn.Linear(CONTEXT + context.HEADS * RELATED, CONTEXT)
        self.ponder, self.settle = nn.Linear(CONTEXT, 2 * CONTEXT), nn.Linear(2 * CONTEXT, CONTEXT)

    def forward(self, hidden: Tensor, relations: Tensor, padding: Tensor) -> Tensor:
        asks, keys, values = self.ask(_normed(hidden)).unflatten(2, (3, context.HEADS, -1)).permute(2, 0, 3, 1, 4)
        leaning = self.heed(relations).permute(0, 3, 1, 2) - 1e4 * padding[:, None, None]
        heed = (asks @ keys.mT * asks.shape[3] ** -0.5 + leaning).softmax(dim=3)
        heard = (heed @ values).transpose(1, 2).flatten(2), (heed.transpose(1, 2) @ relations).flatten(2)
        hidden = hidden + self.hear(torch.cat(heard, dim=2))
        settled: Tensor = hidden + self.settle(torch.relu(self.ponder(_normed(hidden))))
        return settled


class ContextNetwork(nn.Module):
    """`vision.pieces.context` runs the same, without PyTorch. It starts as the usual blend of the other two."""

    usual: Tensor

    def __init__(self, finds: Tensor, relations: int) -> None:
        """`finds` are typical ones, whose mean and spread it keeps."""
        super().__init__()
        self.register_buffer("usual", torch.stack([finds.mean(dim=0), 1.5 * finds.std(dim=0) + 0.05]))
        self._questions = functional.one_hot(torch.from_numpy(context.QUESTIONS)).T.float()
        self.gather, self.relate = nn.Linear(finds.shape[1], CONTEXT), nn.Linear(relations, RELATED)
        self.rounds = nn.ModuleList(Round() for _ in range(context.ROUNDS))
        self.gain, self.tell = nn.Linear(CONTEXT, 3 * len(self._questions)), nn.Linear(CONTEXT, layout.PAIR.stop)
        for weights in (*self.gain.parameters(), *self.tell.parameters()):
            nn.init.zeros_(weights)
        nn.init.constant_(self.tell.bias[UNFOUND], -11)

    def forward(self, finds: Tensor, relations: Tensor, sources: Tensor, gains: Tensor, padding: Tensor) -> Tensor:
        """Takes the parts of a `Brief` on many mats, and which of their rows are no finds."""
        finds = (finds - self.usual[0]) / self.usual[1]
        if self.training:
            finds = (finds + JITTER * torch.randn_like(finds)) * functional.dropout(
                torch.ones_like(finds[:, :1]), DROPPED
            )
        hidden, related = self.gather(finds), torch.relu(self.relate(relations))
        for turn in self.rounds:
            hidden = turn(hidden, related, padding)
        hidden = _normed(hidden)
        gains = context.GAIN_STEP * self.gain(hidden).unflatten(2, (3, -1)) + gains[..., None]
        told: Tensor = (gains @ self._questions * sources).sum(dim=2) + context.TOLD_STEP * self.tell(hidden)
        return told


Trainee: TypeAlias = Network | CloseUpNetwork | ContextNetwork
