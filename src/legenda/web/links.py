"""Where each thing is. The templates serve the static site too, which has other addresses."""

from urllib.parse import quote, urlencode

THUMBNAIL_SIDE, FULL_SIDE = 480, 1600


def address(path: str, /, **query: object) -> str:
    """The path with those arguments that have a value."""
    encoded = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{path}?{encoded}" if encoded else path


class Links:
    """The served pages' addresses. An empty one means that there is no such page."""

    is_static = False
    root = "/"

    def sections(self) -> dict[str, str]:
        names = ("Papers", "Figures", "Concepts", "Fields", "Review")
        return {name: f"/{name.lower()}" for name in names}

    def home(self) -> str:
        return "/"

    def paper(self, key: str) -> str:
        return f"/papers/{quote(key)}"

    def figure(self, key: str) -> str:
        return f"/figures/{quote(key)}"

    def image(self, image_hash: str, *, small: bool = False) -> str:
        return f"/images/{image_hash}.png" + ("?small=1" if small else "")

    def concept(self, iri: str) -> str:
        return address("/concept", iri=iri)

    def branch(self, iri: str, show: str = "all") -> str:
        return address("/concepts", under=iri, show=None if show == "all" else show)

    def field(self, name: str) -> str:
        return address("/papers", field=name)
