#include <fmt/core.h>

#include <string>

#include "engines/module/types/model.hpp"
#include "engines/module/types/pydantic.hpp"
#include "engines/module/types/types.hpp"

namespace flowsim::module {
namespace {

constexpr std::string_view kPythonImports = R"(# pyright: basic

# No field starts with an underscore, so none can hide these.
import abc as _abc
import builtins as _builtins
import collections.abc as _collections
import typing as _typing

import pydantic as _pydantic

)";

constexpr std::string_view kQuietShadowing = R"(import warnings as _warnings

_warnings.filterwarnings("ignore", "Field name .* shadows an attribute in parent")

)";

constexpr std::string_view kLenientModel = R"py(
if _typing.TYPE_CHECKING:

    class _Lenient(_pydantic.BaseModel):
        def __getattr__(self, name: str) -> _typing.Any: ...

    class _Unknown(_typing.Any):
        def __getattr__(self, name: str) -> _typing.Any: ...

    _Open: _typing.TypeAlias = _typing.Any
    _Published = _pydantic.BaseModel

else:
    import functools as _functools
    import keyword as _keyword

    @_functools.lru_cache(4096)
    def _field_of(key):
        name = "".join(c if c.isalnum() else "_" for c in key)
        if _keyword.iskeyword(name):
            return name + "_"
        if name[:1].isalpha():
            return name
        return "m" + name if name.startswith("_") else "m_" + name

    def _nest(value):
        if type(value) is dict:
            return _Unknown.model_validate(value)
        if type(value) is list:
            value[:] = map(_nest, value)
        return value

    class _Lenient(_pydantic.BaseModel):
        """An object whose schema is not all known. A property that it lacks is None."""

        model_config = _pydantic.ConfigDict(extra="allow")

        def __getattr__(self, name):
            if name.startswith("__"):
                raise AttributeError(name)
            extras = self.__pydantic_extra__
            if name in extras:
                return self[name]
            if "_" in name:
                for key in extras:
                    if _field_of(key) == name:
                        return self[key]
            # `dict(model)` would call it.
            if name == "keys":
                raise AttributeError(name)
            return None

        # Flow gives a dict for an object that its schema does not describe.
        def __getitem__(self, key):
            extras = self.__pydantic_extra__
            value = extras[key] = _nest(extras[key])
            return value

        def __contains__(self, key):
            return key in self.__pydantic_extra__

    class _NestedClasses(type(_Lenient)):
        def __getattr__(cls, name):
            return cls if name[:1].isupper() else super().__getattr__(name)

    class _Unknown(_Lenient, metaclass=_NestedClasses):
        """An object of which nothing is known, not even the names of its nested classes."""

        def get(self, key, default=None):
            return self[key] if key in self else default

    def _property_before(name, method):
        def read(self):
            return self[name] if name in self else method and method.__get__(self)

        setattr(_Unknown, name, property(read))

    # These are likelier to be properties than calls of pydantic's old methods.
    for _name in ("construct", "schema", "validate"):
        _property_before(_name, None)
    for _name in ("copy", "dict", "get", "json"):
        _property_before(_name, getattr(_Unknown, _name))

    _Open = _typing.Annotated[_typing.Any, _pydantic.AfterValidator(_nest)]

    class _Published(_pydantic.BaseModel):
        """Takes an unknown object as the dict that Flow may have given in its place."""

        @_pydantic.model_validator(mode="before")
        @classmethod
        def _take_unknown(cls, given):
            return given.model_dump() if type(given) is _Unknown else given

)py";

constexpr std::string_view kPythonRequest = R"(class Request:
    class Open(_pydantic.BaseModel):
        state: dict[str, _typing.Any]
        "What earlier transactions saved, and empty at first."

    class Flush(_pydantic.BaseModel):
        pass

    class Reset(_pydantic.BaseModel):
        pass
)";

constexpr std::string_view kPythonV1 = R"(
    class StartCommit(_pydantic.BaseModel):
        runtime_checkpoint: _typing.Any = _pydantic.Field(default=None, alias="runtimeCheckpoint")


class Response:
    class Opened(_pydantic.BaseModel):
        pass

    class Published(_pydantic.BaseModel):
        doc: Document

    class Flushed(_pydantic.BaseModel):
        pass

    class StartedCommit(_pydantic.BaseModel):
        class State(_pydantic.BaseModel):
            updated: dict[str, _typing.Any]
            merge_patch: bool = False

        state: State | None = None


class IDerivation(_abc.ABC):
    def __init__(self, open: Request.Open) -> None:
        pass

    async def flush(self) -> _collections.AsyncIterator[Document]:
        "Ends each transaction, and yields any further documents."
        return
        yield

    def start_commit(self, start_commit: Request.StartCommit) -> Response.StartedCommit:
        "Follows `flush`, and gives the state to save with the transaction."
        return Response.StartedCommit()
)";

constexpr std::string_view kPythonV2 = R"(

class ConnectorState(_pydantic.BaseModel):
    updated: dict[str, _typing.Any]
    merge_patch: bool = False


class Response:
    class Opened(_pydantic.BaseModel):
        pass

    class Published(_pydantic.BaseModel):
        doc: Document

    class Flushed(_pydantic.BaseModel):
        state: ConnectorState | None = None
        "Saved with the transaction."
        more: bool = False
        "Asks for every shard to be flushed again."


class IDerivation(_abc.ABC):
    def __init__(self, open: Request.Open) -> None:
        pass

    async def flush(
        self, state_patches: list[_typing.Any], flushed: Response.Flushed
    ) -> _collections.AsyncIterator[Document]:
        "Ends each transaction. It is given every shard's `updated` from the round before."
        return
        yield
)";

constexpr std::string_view kPythonReset = R"(
    async def reset(self) -> None:
        "Called between tests, and must forget all state."
)";

constexpr std::string_view kPythonRead = R"(
    class Read{0}(_pydantic.BaseModel):
        doc: Source{0}
        transform: _typing.Literal[{1}] = {1}
)";

constexpr std::string_view kPythonTransform = R"(
    @_abc.abstractmethod
    async def {}(self, read: Request.Read{}) -> _collections.AsyncIterator[Document]:
        return
        yield
)";

}  // namespace

std::string python_types(const Definition& definition) {
  const PydanticModels models =
      write_models(declare_types(definition), definition.has_open_source());
  std::string text{definition.has_undefined_source()
                       ? kGuessedTypesHeading
                       : "# Generated by flowsim from the catalog's schemas.\n"};
  text += kPythonImports;
  if (models.shadows_methods) text += kQuietShadowing;
  if (models.is_lenient) text += kLenientModel;
  text += '\n';
  text += models.text;
  text += kPythonRequest;
  for (std::size_t index = 0; index < definition.transforms.size(); ++index) {
    text += fmt::format(kPythonRead, definition.transforms[index].type_name, index);
  }
  text += definition.is_v2 ? kPythonV2 : kPythonV1;
  text += kPythonReset;
  for (const Transform& transform : definition.transforms) {
    text += fmt::format(kPythonTransform, transform.method, transform.type_name);
  }
  return text;
}

}  // namespace flowsim::module
