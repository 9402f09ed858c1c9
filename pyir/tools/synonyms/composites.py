"""Steps that build structs, arrays and vectors, and take them apart."""

from __future__ import annotations

from dataclasses import dataclass

from ...ir import Builder, FloatType, IntType, PointerType, Type, Value, VectorType, poison
from .copies import check_new_value
from .facts import DataDescriptor, FactManager, member_count
from .guards import is_plain_data, require
from .transformation import Edit, Transformation

SHAPES = ("struct", "array", "vector")


def extract(build: Builder, part: DataDescriptor, lanes: int = 0) -> Value:
    """The part that a path leads to or, with `lanes`, that many lanes from there on."""
    value, path = part
    if not isinstance(DataDescriptor(value, path[:-1]).type, VectorType):
        return build.extractvalue(value, path)
    vector = build.extractvalue(value, path[:-1]) if len(path) > 1 else value
    if lanes:
        return build.shufflevector(vector, None, range(path[-1], path[-1] + lanes))
    return build.extractelement(vector, path[-1])


@dataclass(frozen=True)
class Construct(Transformation):
    """Builds a struct, an array or a vector, each of whose members is then a synonym of the part put there."""

    kind = "construct"
    parts: tuple[str, ...]
    before: str
    fresh: str
    shape: str = "struct"

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the parts are available and fit the shape, and returns the edit that builds the composite."""
        place, parts = check_new_value(facts, self.fresh, self.before, *self.parts)
        type = self._type(facts, [part.type for part in parts])
        require(is_plain_data(type), "the composite would be too large")

        def edit() -> None:
            build = Builder(before=place)
            composite: Value = poison(type)
            for index, part in enumerate(parts):
                composite = (build.insertelement if self.shape == "vector" else build.insertvalue)(
                    composite, part, index
                )
            facts.ids.bind(self.fresh, composite)
            for index, part in enumerate(parts):
                facts.add_synonym(DataDescriptor(part), DataDescriptor(composite, (index,)))

        return edit

    def _type(self, facts: FactManager, members: list[Type]) -> Type:
        types = facts.module.types
        require(self.shape in SHAPES and members, "a composite needs a known shape and at least one part")
        if self.shape == "struct":
            return types.struct(members)
        require(len(set(members)) == 1, "the parts have different types")
        if self.shape == "array":
            return types.array(members[0], len(members))
        # A lane narrower than a byte, or with padding, is where code generators least agree with the IR.
        is_lane = isinstance(members[0], (IntType, FloatType)) and members[0].bits in (8, 16, 32, 64)
        require(is_lane or isinstance(members[0], PointerType), "the parts cannot be lanes")
        return types.vector(members[0], len(members))


@dataclass(frozen=True)
class Extract(Transformation):
    """Takes out the member that `path` leads to, as a synonym of that member."""

    kind = "extract"
    composite: str
    path: tuple[int, ...]
    before: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks that the composite is available and has that member, and returns the edit that extracts it."""
        place, (composite,) = check_new_value(facts, self.fresh, self.before, self.composite)
        part = DataDescriptor(composite, self.path)
        require(self.path and part.type, "the path is empty")

        def edit() -> None:
            facts.ids.bind(self.fresh, member := extract(Builder(before=place), part))
            facts.add_synonym(part, DataDescriptor(member))

        return edit


@dataclass(frozen=True)
class Shuffle(Transformation):
    """Makes a vector from lanes of two others, numbered on from the first's into the second's."""

    kind = "shuffle"
    left: str
    right: str
    mask: tuple[int, ...]
    before: str
    fresh: str

    def plan(self, facts: FactManager) -> Edit:
        """Checks the two vectors and the mask, and returns the edit that inserts the `shufflevector`."""
        place, vectors = check_new_value(facts, self.fresh, self.before, self.left, self.right)
        type = vectors[0].type
        require(isinstance(type, VectorType) and vectors[1].type is type, "the operands are not vectors of one type")
        count = member_count(type)
        require(self.mask and all(0 <= lane < 2 * count for lane in self.mask), "the mask picks no lane that exists")
        require(is_plain_data(facts.module.types.vector(type.scalar, len(self.mask))), "the vector would be too long")

        def edit() -> None:
            facts.ids.bind(self.fresh, result := Builder(before=place).shufflevector(vectors[0], vectors[1], self.mask))
            for index, lane in enumerate(self.mask):
                source = DataDescriptor(vectors[lane // count], (lane % count,))
                facts.add_synonym(source, DataDescriptor(result, (index,)))

        return edit
