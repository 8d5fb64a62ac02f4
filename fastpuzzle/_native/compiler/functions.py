"""Turn Python functions into LLVM IR with numba's front end, and leave out its back end.

numba would link, optimise and emit each helper, and then again as a part of each caller.
"""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import compiler, registry
from numba.core.compiler_machinery import PassManager
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

# Passes for features that kernels do not have. Each would walk every function once more.
SKIPPED_PASSES = {
    "DumpParforDiagnostics",
    "FindLiterallyCalls",
    "IRLegalization",  # it only adds the ends of lifetimes, for reference counts
    "InlineInlinables",
    "InlineOverloads",
    "LiteralPropagationSubPipelinePass",
    "LiteralUnroll",
    "MakeFunctionToJitFunction",
    "NoPythonSupportedFeatureValidation",
    "NopythonRewrites",
    "RewriteDynamicRaises",
    "RewriteSemanticConstants",
    "WithLifting",
}


def _remember_call_types() -> None:
    """numba would try every form of `+` again at every `+`, several times over."""
    resolve, known = types.Function.get_call_type, dict[Any, Any]()

    def remembering(function: Any, context: Any, given: Any, keywords: Any) -> Any:
        key = id(function), tuple(given), tuple(dict(keywords).items())
        if key not in known:
            known[key] = function, resolve(function, context, given, keywords)
        return known[key][1]

    types.Function.get_call_type = remembering


_remember_call_types()


class Library:
    """Stands in for one of numba's code libraries, and only collects the IR."""

    name, recorded_timings = "kernels", None

    def __init__(self) -> None:
        self.codegen = registry.cpu_target.target_context.codegen()
        self.modules: list[str] = []
        self._linked: set[Any] = {self}
        self._reload_init: set[Any] = set()

    def create_ir_module(self, name: str) -> Any:
        return self.codegen._create_empty_module(name)

    def add_ir_module(self, module: Any) -> None:
        self.modules.append(str(module))

    def add_linking_library(self, other: Any) -> None:
        """One of numba's own, for a built-in function such as `max`."""
        if other not in self._linked and other.name != "nrt":
            self._linked.add(other)
            self.modules.append(str(other._get_module_for_linking()))


LIBRARY = Library()


class _Pipeline(compiler.CompilerBase):
    def define_pipelines(self) -> list[PassManager]:
        whole = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        lean = PassManager("kernel")
        lean.passes = [step for step in whole.passes if step[0].__name__ not in SKIPPED_PASSES]
        lean.finalize()
        return [lean]


@functools.cache
def translate(function: Callable[..., Any], parameters: tuple[Any, ...], inline: bool) -> Any:
    """Add a function to `LIBRARY`, and return numba's `CompileResult`."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model, flags.forceinline = False, "numpy", inline
    contexts = registry.cpu_target.typing_context, registry.cpu_target.target_context
    return compiler.compile_extra(
        *contexts, function, parameters, None, flags, {}, LIBRARY, _Pipeline
    )


def register_helper(function: Callable[..., Any], inline: bool) -> None:
    class Typing(AbstractTemplate):
        def generic(self, given: tuple[Any, ...], keywords: Any) -> Any:
            declared = inspect.signature(function)
            bound = declared.bind(*given, **keywords).arguments
            parameters = tuple(
                bound[name] if name in bound else types.Omitted(parameter.default)
                for name, parameter in declared.parameters.items()
            )
            return translate(function, parameters, inline).signature.replace(pysig=declared)

    Typing.key = function
    infer_global(function, types.Function(Typing))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        description = translate(function, signature.args, inline).fndesc
        return context.call_internal(builder, description, signature, values)
