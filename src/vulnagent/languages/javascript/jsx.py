"""JSX. A component is called with its props. Each attribute of a plain element is a call of `<jsx>.NAME`."""

from __future__ import annotations

from tree_sitter import Node

from vulnagent.analysis import ir
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.javascript.expressions import Expressions
from vulnagent.languages.javascript.syntax import arguments_of, bare, dotted

_CODE = ("jsx_expression", "jsx_element", "jsx_self_closing_element")


class Jsx(Expressions):
    def _jsx_element(self, node: Node) -> ir.Expr:
        """What is put between the tags is escaped, so the element carries no input."""
        span, opening = node.byte_range, node.child_by_field_name("open_tag") or node
        tag, attributes = opening.child_by_field_name("name"), opening.children_by_field_name("attribute")
        inside = [self.expression(part) for part in parts(node) if part.type in _CODE and opening != node]
        if tag and (tag.type == "member_expression" or text(tag)[:1].isupper()):
            props = list(map(self.prop, attributes))
            if inside:
                children = inside[0] if len(inside) == 1 else building.tuple_of(span, inside)
                props.append(ir.Element(children, ir.Constant(span, "children")))
            steps = [self.helper(span, "<then>", ir.Collection(span, "map", tuple(props)), self.expression(tag))]
        else:
            name = ir.Constant(span, text(tag) if tag else "")
            steps = [*(self.plain_attribute(each, name) for each in attributes if _holds_code(each)), *inside]
        return building.in_turn(span, [*steps, building.unknown(span)])

    _jsx_self_closing_element = _jsx_element

    def prop(self, node: Node) -> ir.Element:
        if node.type != "jsx_attribute":
            return ir.Element(self.expression(parts(bare(node))[0]), spread="**")
        name, *given = parts(node)
        value = self.named(given[0], text(name)) if given else ir.Constant(node.byte_range, True)
        return ir.Element(value, ir.Constant(name.byte_range, text(name)))

    def plain_attribute(self, node: Node, tag: ir.Expr) -> ir.Expr:
        name, value = parts(node)
        return self.helper(node.byte_range, f"<jsx>.{text(name)}", self.named(value, text(name)), tag)

    def _call_expression(self, node: Node) -> ir.Expr:
        """A class's `setState` adds to its field `state`."""
        span, given = node.byte_range, arguments_of(node)
        if not (given and given[0].type == "object" and dotted(field(node, "function")) == "this.setState"):
            return super()._call_expression(node)
        state = self.attribute(span, self._this(node), "state")
        merged = tuple(ir.Element(each, spread="**") for each in (state, self.expression(given[0])))
        return self.store(span, state, ir.Collection(span, "map", merged))

    def state(self, pattern: Node, call: Node) -> None:
        """After `const [value, setValue] = useState(…)`, the second adds to what the first can be."""
        names = parts(pattern) if pattern.type == "array_pattern" and call.type == "call_expression" else []
        if [name.type for name in names] == ["identifier"] * 2 and text(field(call, "function")).endswith("useState"):
            self.setter(text(names[1]), names[1].byte_range, text(names[0]))


def _holds_code(attribute: Node) -> bool:
    return attribute.type == "jsx_attribute" and parts(attribute)[-1].type in _CODE
