"""The kernel that lessons run in. Jupyter imports this by name."""

from ipykernel.kernelspec import KERNEL_NAME, RESOURCES, get_kernel_dict
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager

from chesskit.teaching.workspace import extension


class OwnPython(KernelSpecManager):
    """Makes the "python3" kernel use the Python that has chesskit, whatever else is installed."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        if kernel_name.lower() == KERNEL_NAME:
            options = [f"--IPKernelApp.extra_extensions={extension.__name__}"]
            return KernelSpec(resource_dir=RESOURCES, **get_kernel_dict(options))
        return super().get_kernel_spec(kernel_name)
