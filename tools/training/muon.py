"""The optimizer for kernels."""

import torch


class Muon:
    """Momentum whose steps are orthogonalized (Keller Jordan, 2024): it needs far fewer samples than Adam."""

    def __init__(self, kernels: list[torch.nn.Parameter]) -> None:
        self._kernels = kernels
        self._momenta = [torch.zeros_like(kernel) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for kernel, momentum in zip(self._kernels, self._momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 0.07)
            flat = kernel.grad.lerp(momentum, 0.93).reshape(len(kernel), -1)
            flat = flat / (flat.norm() + 1e-7)
            for _ in range(4):
                gram = flat @ flat.T
                flat = torch.addmm(flat, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), flat, beta=3.4445)
            kernel.mul_(1 - rate * decay).sub_(flat.view(kernel.shape), alpha=rate)
