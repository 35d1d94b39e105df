"""The names and constants that an edit may use, from the learner's code and the solution."""

import ast
import builtins
import re
from difflib import get_close_matches
from inspect import isfunction, ismodule, signature
from typing import Any

from chesskit.teaching.checker.explain.syntax import names_in
from chesskit.teaching.checker.run.source import Definition, parse

LONGEST_CONSTANT = 30


class Vocabulary:
    """The words for one function. The lists have a fixed order, so that reports are repeatable."""

    def __init__(self, code: Definition, function: Any, solution: str) -> None:
        uses, theirs = code.uses(), parse(solution)
        nodes = [*ast.walk(theirs), *ast.walk(code.node)]
        self.solution, self._own = solution, code.text
        self._outside = outside = vars(builtins) | uses
        parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
        self.variables = sorted(parameters | names_in(function, use=ast.Store))
        self.assigned = [name for name in self.variables if name not in parameters]
        self.outer = [name for name in uses if not (callable(uses[name]) or ismodule(uses[name]))]
        self.functions = sorted(
            name for name in names_in(theirs, code.node) if callable(outside.get(name))
        )
        self.unknown = sorted(names_in(function) - {*self.variables, *outside})
        self.attributes = sorted({node.attr for node in nodes if isinstance(node, ast.Attribute)})
        texts = {getattr(node, "value", None) for node in nodes if isinstance(node, ast.Constant)}
        self.constants = sorted((t for t in texts if len(str(t)) < LONGEST_CONSTANT), key=repr)
        # A fix may assign to these names. Likely misspellings are left out, as we correct those.
        real = names_in(theirs, use=ast.Store)
        self.undefined = [name for name in self.unknown if name in real or not self.meant_by(name)]

    def is_known(self, word: str) -> bool:
        """Tell whether the solution or the learner uses this word. A fix may add no new one."""
        pattern = r"\b" * word[0].isalpha() + re.escape(word)
        return not self.solution or bool(re.search(pattern, f"{self.solution}\n{self._own}"))

    def is_in_place(self, name: ast.Name, call: Any) -> bool:
        """Whether an argument has its parameter's name, so that it is surely the right one."""
        callee = self._outside.get(getattr(getattr(call, "func", None), "id", ""))
        if not isfunction(callee):
            return False
        return (name, name.id) in zip(call.args, signature(callee).parameters, strict=False)

    def meant_by(self, name: str) -> list[str]:
        """The known names that an unknown one may be a misspelling of."""
        known = [*self.variables, *self.outer, *self.functions, "True", "False", "None"]
        return get_close_matches(name, known, cutoff=0.75) if name in self.unknown else []
