"""The network: a small residual encoder with a decoder back to a quarter of the view's size."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn
from torch.nn import functional

from vision.pieces import layout

FEATURES = 48
STRIDE = 2
"""Cells between the nine places at which a piece is described."""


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


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.quarter = nn.Sequential(_step(3, 16, 2), _step(16, 32, 2), Residual(32))
        self.eighth = nn.Sequential(_step(32, 64, 2), Residual(64), Residual(64))
        self.sixteenth = nn.Sequential(_step(64, 96, 2), Residual(96), Residual(96), _convolution(96, 64, side=1))
        self.up_eighth = nn.Sequential(Residual(64), _convolution(64, FEATURES, side=1))
        self.across = _convolution(32, FEATURES, side=1)
        self.up_quarter = _step(FEATURES, FEATURES)
        self.head = nn.Conv2d(FEATURES, layout.CHANNELS, 1)
        self.gather = nn.Conv2d(FEATURES, 80, 3, padding=STRIDE, dilation=STRIDE)
        self.describe = nn.Conv2d(80, layout.CHANNELS, 1, bias=False)
        nn.init.zeros_(self.describe.weight)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[layout.CENTERS], -4.5)

    def features(self, pixels: Tensor) -> Tensor:
        quarter = self.quarter(pixels)
        eighth = self.eighth(quarter)
        eighth = self.up_eighth(eighth + functional.interpolate(self.sixteenth(eighth), scale_factor=2.0))
        merged = torch.relu(self.across(quarter) + functional.interpolate(eighth, scale_factor=2.0))
        features: Tensor = self.up_quarter(merged)
        return features

    def forward(self, pixels: Tensor) -> Tensor:
        features = self.features(pixels)
        answers: Tensor = self.head(features) + self.describe(torch.relu(self.gather(features)))
        return answers

    def maps(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The centers and surfaces of every cell. Features have their channels last."""
        assert self.head.bias is not None
        weight, bias = (torch.cat([p[layout.CENTERS], p[layout.SURFACE]]) for p in (self.head.weight, self.head.bias))
        both = functional.linear(features, weight.flatten(1), bias)
        centers, surfaces = both.tensor_split([layout.CENTERS.stop], dim=-1)
        return centers, surfaces

    def descriptions(self, features: Tensor, which: Tensor, rows: Tensor, columns: Tensor) -> Tensor:
        """What `forward` answers at a few cells, for a small part of the cost. Features have their channels last."""
        steps = torch.arange(-1, 2) * STRIDE
        down, across = rows[:, None, None] + steps[:, None], columns[:, None, None] + steps
        _, height, width, _ = features.shape
        inside = (down >= 0) & (down < height) & (across >= 0) & (across < width)
        cells = ((which[:, None, None] * height + down) * width + across) * inside
        around = (
            features.flatten(0, 2).index_select(0, cells.flatten()).view(*cells.shape, FEATURES) * inside[..., None]
        )
        hidden = functional.linear(
            around.flatten(1), self.gather.weight.permute(0, 2, 3, 1).flatten(1), self.gather.bias
        )
        plain = functional.linear(around[:, 1, 1], self.head.weight.flatten(1), self.head.bias)
        return plain + functional.linear(torch.relu(hidden), self.describe.weight.flatten(1))


def export(network: Network, path: Path) -> None:
    """Saves the network for OpenCV, with weights in half precision."""
    example = torch.zeros(1, 3, layout.VIEW_HEIGHT_PX, layout.VIEW_WIDTH_PX)
    unfinished = path.with_suffix(".part")
    torch.onnx.export(network.eval(), (example,), unfinished, opset_version=13, dynamo=False)
    model = onnx.load_model_from_string(unfinished.read_bytes())
    for weights in model.graph.initializer:
        if len(weights.dims) == 4:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    unfinished.write_bytes(model.SerializeToString())
    unfinished.replace(path)
