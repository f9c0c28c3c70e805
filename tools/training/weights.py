"""Networks as the ONNX files that the package ships, and back again for further training."""

import copy
import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import nn

from tools.training.network import CloseUpModel, DetectorModel, Model
from vision.pieces import layout


def _graphs(network: Model) -> dict[str, tuple[nn.Module, dict[str, tuple[int, ...]]]]:
    """By file name, with the name and an example's shape of each input. OpenCV takes other sizes too."""
    if isinstance(network, DetectorModel):
        taps = {"around": (5, len(layout.TAPS) * layout.FEATURES), "own": (5, layout.FEATURES)}
        return {"detector": (network.detector, {"pixels": (1, 3, 128, 128)}), "describer": (network.describer, taps)}
    if isinstance(network, CloseUpModel):
        return {"close-up": (network, {"pixels": (1, 4, *layout.CLOSE_UP_PX[::-1])})}
    inputs: dict[str, tuple[int, ...]] = {
        "detections": (1, 1, 5, network.embed.in_features),
        "relations": (1, 5, 5, network.embed_relations.in_features),
        "sources": (1, 3, 5, layout.PAIR.stop),
        "gains": (1, 3, 5, 1),
    }
    return {"context": (network, inputs)}


def _normalized(module: nn.Module) -> dict[str, nn.Sequential]:
    """Each convolution with its batch norm, by name."""
    pairs = ((name, part) for name, part in module.named_modules() if isinstance(part, nn.Sequential))
    return {name: pair for name, pair in pairs if isinstance(pair[-1], nn.BatchNorm2d)}


def save(network: Model, folder: Path) -> None:
    """Matrices and kernels go in half precision.

    Batch norms are folded into the kernels, or OpenCV would do that anew for each size of input. They stay in the file,
    unused, for `load`.
    """
    for file, (module, inputs) in _graphs(copy.deepcopy(network).eval()).items():
        exported, norms = io.BytesIO(), dict[str, torch.Tensor]()
        for name, pair in _normalized(module).items():
            norms |= {key: of for key, of in pair[1].state_dict(prefix=f"{name}.1.").items() if of.ndim}
            pair[0], pair[1] = nn.utils.fuse_conv_bn_eval(pair[0], pair[1]), nn.Identity()  # type: ignore[type-var, arg-type]
        torch.onnx.export(
            module,
            tuple(map(torch.zeros, inputs.values())),
            exported,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=["features", "maps"] if file == "detector" else ["logits"],
            do_constant_folding=False,
            opset_version=17,
            dynamo=False,
        )
        model = onnx.load_model_from_string(exported.getvalue())
        for weights in model.graph.initializer:
            if len(weights.dims) > 1:
                name, halved = weights.name, numpy_helper.to_array(weights).astype(np.float16)
                weights.CopyFrom(numpy_helper.from_array(halved, f"{name}.half"))
                cast = onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
                model.graph.node.insert(0, cast)
        model.graph.initializer.extend(numpy_helper.from_array(of.numpy(), name) for name, of in norms.items())
        unfinished = folder / f"{file}.part"
        unfinished.write_bytes(model.SerializeToString())
        unfinished.replace(unfinished.with_suffix(".onnx"))


def load(network: Model, folder: Path) -> None:
    for file, (module, _) in _graphs(network).items():
        stored = onnx.load(folder / f"{file}.onnx").graph.initializer
        state = {of.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(of)).float() for of in stored}
        for name in _normalized(module):
            scales = state[f"{name}.1.weight"] / (state[f"{name}.1.running_var"] + 1e-5).sqrt()
            state[f"{name}.0.weight"] /= scales[:, None, None, None]
            del state[f"{name}.0.bias"]
        module.load_state_dict(state)
