"""Two readings side by side: two papers, two versions of one, or two back ends' readings of the same."""

from papereval.hype.result import HypeResult
from papereval.project.folder import Project
from papereval.project.hype import readings

from ..view import Action, View, render

SIDES = ("first", "second")


class CompareView(View):
    def __init__(self, project: Project) -> None:
        super().__init__(choose=self._choose)
        self._project = project
        self._chosen: dict[str, str] = {}

    def start_from(self, paper_id: str) -> None:
        """Open on this paper, against another reading of it if there is one."""
        if self._chosen.get("first") != paper_id:
            twice = len(readings(self._project, paper_id)) > 1
            other = next((paper.id for paper in self._project.papers() if paper.id != paper_id), paper_id)
            self._chosen = {"first": paper_id, "second": paper_id if twice else other}
        self._draw()

    def _choose(self, action: Action) -> None:
        self._chosen = action.fields
        self._draw()

    def _draw(self) -> None:
        options: dict[str, dict[str, HypeResult]] = {}
        shown: list[HypeResult] = []
        for side in SIDES:
            options[side] = found = readings(self._project, self._chosen[side])
            key = f"{side}_reading"
            if found and self._chosen.get(key) not in found:
                self._chosen[key] = next((name for name in found if found[name] not in shown), next(iter(found)))
            shown += [found[self._chosen[key]]] if found else []
        self.show(
            render(
                "hype/templates/compare.html",
                papers=self._project.papers(),
                chosen=self._chosen,
                options=options,
                comparison=shown[0].compare(shown[1])._markup() if len(shown) == 2 else None,
            )
        )
