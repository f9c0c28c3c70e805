"""The network: a small residual body that sees the whole view, and a describer for the cells that it points at."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.pieces import layout
from vision.pieces.layout import FEATURES

HIDDEN = 192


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


class Body(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(_step(3, 16, 2), _step(16, 32, 2), Residual(32))
        self.eighth = nn.Sequential(_step(32, 64, 2), Residual(64), Residual(64))
        self.sixteenth = nn.Sequential(_step(64, 96, 2), Residual(96), Residual(96), _convolution(96, 64, side=1))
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
