"""A network as the file that the package ships, and back again for further training."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from tools.training.network import CloseUpModel, ContextModel, DetectorModel, Model
from tools.training.tracer import Array

KERNEL_NORM = 2.0
"""About where training holds each kernel, and so what its learning rate is made for."""


def _linear_layers(network: nn.Module) -> dict[str, nn.Linear]:
    return {name: layer for name, layer in network.named_modules() if isinstance(layer, nn.Linear)}


def _onnx(network: DetectorModel | CloseUpModel) -> Array:
    example, exported = torch.zeros(1, *network.shape), io.BytesIO()
    torch.onnx.export(network.body.eval(), (example,), exported, opset_version=13, dynamo=False)  # type: ignore[arg-type]
    model = onnx.load_model_from_string(exported.getvalue())
    for weights in model.graph.initializer:
        if len(weights.dims) == 4:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights).astype(np.float16), f"{name}.half"))
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))
    return np.frombuffer(model.SerializeToString(), np.uint8)


def save(network: Model, path: Path) -> None:
    """One .npz file in half precision: any body as ONNX, and each linear layer with its bias as the last row."""
    layers = _linear_layers(network)
    arrays = {name: torch.vstack([of.weight.T, of.bias]).detach().half().numpy() for name, of in layers.items()}
    arrays |= {"usual": network.usual.numpy()} if isinstance(network, ContextModel) else {"body": _onnx(network)}
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(file, allow_pickle=False, **arrays)
    unfinished.replace(path)


@torch.no_grad()
def load(network: Model, path: Path, pixels: Tensor) -> None:
    """The file has its batch norms folded away, so they are measured anew on these typical `pixels`."""
    stored = np.load(path)
    for name, layer in _linear_layers(network).items():
        rows = torch.from_numpy(stored[name])
        layer.load_state_dict({"weight": rows[:-1].T, "bias": rows[-1]})
    if isinstance(network, ContextModel):
        network.usual.copy_(torch.from_numpy(stored["usual"]))
        return
    graph = onnx.load_model_from_string(stored["body"].tobytes()).graph
    arrays = {each.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    folded = (node.input[1:] for node in graph.node if node.op_type == "Conv")

    def unfold(pair: nn.Sequential, inputs: tuple[Tensor]) -> None:
        (convolution, norm), (kernels, bias) = pair, (arrays[name].float() for name in next(folded))
        scales = kernels.flatten(1).norm(dim=1).clamp(min=1e-4) / KERNEL_NORM
        convolution.load_state_dict({"weight": kernels / scales[:, None, None, None]})
        variance, mean = torch.var_mean(convolution(*inputs), dim=(0, 2, 3))
        gain, lift = scales * (variance + 1e-5).sqrt(), bias + scales * mean
        norm.load_state_dict({"weight": gain, "bias": lift, "running_mean": mean, "running_var": variance}, False)

    pairs = [part for part in network.modules() if isinstance(part, nn.Sequential) and isinstance(part[0], nn.Conv2d)]
    hooks = [pair.register_forward_pre_hook(unfold) for pair in pairs]
    network.eval().body(pixels)
    for hook in hooks:
        hook.remove()
    network.train()
