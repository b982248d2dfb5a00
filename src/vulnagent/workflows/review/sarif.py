"""The parts of SARIF 2.1.0 that `review` reads."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator
from pydantic.alias_generators import to_camel


class _Object(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        """Some tools write `null` for what they leave out."""
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class Message(_Object):
    text: str = ""
    id: str = ""
    arguments: tuple[str, ...] = ()


class Region(_Object):
    """Zero is a number that was not given."""

    start_line: int = 0
    start_column: int = 0
    end_line: int = 0
    end_column: int = 0
    snippet: Message = Message()


class ArtifactLocation(_Object):
    uri: str = ""
    uri_base_id: str = ""
    index: int = -1


class PhysicalLocation(_Object):
    artifact_location: ArtifactLocation = ArtifactLocation()
    region: Region = Region()
    context_region: Region = Region()


class Location(_Object):
    physical_location: PhysicalLocation = PhysicalLocation()


class Artifact(_Object):
    location: ArtifactLocation = ArtifactLocation()


class ComponentReference(_Object):
    name: str = ""
    index: int = -1


class Reference(_Object):
    id: str = ""
    index: int = -1
    tool_component: ComponentReference = ComponentReference()


class Relationship(_Object):
    target: Reference = Reference()


class Configuration(_Object):
    level: str = "warning"


class Rule(_Object):
    id: str = ""
    name: str = ""
    short_description: Message = Message()
    message_strings: dict[str, Message] = {}
    default_configuration: Configuration = Configuration()
    relationships: list[Relationship] = []
    properties: dict[str, Any] = {}


class Suppression(_Object):
    status: str = "accepted"


class Result(_Object):
    rule_id: str = ""
    rule_index: int = -1
    rule: Reference = Reference()
    kind: str = "fail"
    level: str = ""
    baseline_state: str = ""
    message: Message = Message()
    locations: list[Location] = []
    taxa: list[Reference] = []
    suppressions: list[Suppression] = []
    properties: dict[str, Any] = {}


class Component(_Object):
    name: str = "the other scanner"
    rules: list[Rule] = []


class Tool(_Object):
    driver: Component = Component()
    extensions: list[Component] = []


class Invocation(_Object):
    execution_successful: bool = True


class Run(_Object):
    tool: Tool
    results: list[Result] | None = None
    """None if the tool failed."""
    artifacts: list[Artifact] = []
    original_uri_base_ids: dict[str, ArtifactLocation] = {}
    invocations: list[Invocation] = []
    column_kind: str = ""


class Log(_Object):
    runs: list[Run]
