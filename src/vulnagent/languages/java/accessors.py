"""Writes the constructors, accessors and builders that the compiler gives a record, and Lombok a class."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.analysis import ir
from vulnagent.analysis.ir import Kind
from vulnagent.languages.common import building
from vulnagent.languages.common.syntax import field, parts, text
from vulnagent.languages.java.classes import Classes
from vulnagent.languages.java.outline import Field, Modifiers, Outline, name_of

_LOGS = ("Slf4j", "Log", "Log4j", "Log4j2", "CommonsLog", "XSlf4j", "JBossLog")


class Accessors(Classes):
    def define_class(self, outline: Outline) -> ir.Expr:
        if (log := outline.modifiers.named(*_LOGS)) and "log" not in outline.fields:
            outline.fields["log"] = Field("log", log, None, Modifiers(), is_static=True)
        if (accessors := outline.modifiers.named("Accessors")) and "fluent" in text(accessors):
            outline.methods |= dict.fromkeys(outline.fields.keys() - outline.methods.keys(), False)
        return super().define_class(outline)

    def first_value(self, own: Field) -> ir.Expr | None:
        if own.declarator.type.endswith("annotation"):  # the one that asks for a logger
            return self.type_named(["org", "slf4j", "Logger"], own.declarator.byte_range)
        return super().first_value(own)

    def implied_fields(self, outline: Outline) -> list[list[Field]]:
        fields, has = _of_objects(outline), outline.modifiers.named
        written = {len(parts(field(each, "parameters"))) for each in outline.of_kind("constructor_declaration")}
        found = [fields] if outline.components or has("AllArgsConstructor", "Value") else []
        if has("RequiredArgsConstructor") or (has("Data") and not written and not found):
            found.append([own for own in fields if "final" in own.modifiers.words and not own.value])
        if has("NoArgsConstructor"):
            found.append([])
        return [taken for taken in found if len(taken) not in written] if any(found) or written else []

    def generated(self, outline: Outline) -> Iterator[tuple[str, ir.Expr]]:
        written = {name_of(each) for each in outline.of_kind("method_declaration")}
        for own in _of_objects(outline):
            is_fluent, capital = own.name in self.shared_names, own.name[:1].upper() + own.name[1:]
            names = [own.name] if is_fluent and own.name not in written else []
            getters, setters = list(names), [] if outline.components else list(names)
            if outline.modifiers.named("Data", "Value", "Getter") or own.modifiers.named("Getter"):
                getters.append(f"{'is' if own.type and text(own.type) == 'boolean' else 'get'}{capital}")
            if outline.modifiers.named("Data", "Setter") or own.modifiers.named("Setter"):
                setters.append(f"set{capital}")
            yield from ((name, self._getter(outline, own, name)) for name in getters if name not in written)
            yield from (
                (name, self._setter(own, name, self.stored_as(own.name))) for name in setters if name not in written
            )
        if outline.modifiers.named("Builder", "SuperBuilder") and "builder" not in written:
            yield "builder", self._builder(outline)

    def _getter(self, outline: Outline, own: Field, name: str) -> ir.Expr:
        span = own.declarator.byte_range
        with self.method(span, name) as function:
            function.returns = self.annotation(own.type)
            self.write_return(span, self.attribute(span, self.object_of(outline, span), self.stored_as(own.name)))
        return ir.Define(span, function)

    def _setter(self, own: Field, name: str, stored_as: str) -> ir.Expr:
        """It gives its object back, as one in a chain does."""
        span = own.declarator.byte_range
        with self.method(span, name) as function:
            function.private = False
            receiver = ir.Local(span, function.parameters[0].name)
            value = self.parameter(ir.Parameter(span, own.name, annotation=self.annotation(own.type)))
            self.emit(self.store(span, self.attribute(span, receiver, stored_as), value))
            self.write_return(span, receiver)
        return ir.Define(span, function)

    def _builder(self, outline: Outline) -> ir.Expr:
        """A class, which `builder()` makes an object of."""
        span, fields = field(outline.node, "name").byte_range, _of_objects(outline)
        with self.defining(span, f"{outline.name}Builder", Kind.CLASS) as builder:
            with self.method(span, "build") as build:
                made = self.hold(building.call(span, self.class_of(outline, span)))
                for own in fields:
                    kept = ir.Attribute(span, ir.Local(span, outline.receiver), f"{own.name}%")
                    self.emit(self.store(span, self.attribute(span, made, self.stored_as(own.name)), kept))
                self.write_return(span, made)
            methods = {own.name: self._setter(own, own.name, f"{own.name}%") for own in fields}
            for name, definition in {**methods, "build": ir.Define(span, build)}.items():
                self.emit(ir.Assign(span, self.scope.declare(name, span), definition))
        return ir.Define(span, builder)


def _of_objects(outline: Outline) -> list[Field]:
    return [own for own in outline.fields.values() if not own.is_static]
