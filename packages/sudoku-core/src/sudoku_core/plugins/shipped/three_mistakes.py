"""A game that ends at the third wrong entry."""

from sudoku_core.plugins import Feedback, Position, Setting, hookimpl


class ThreeMistakes:
    name = "three-mistakes"
    title = "Limited mistakes"
    description = "Marks each wrong entry, and ends the game at the third, or at a number you set."
    reveals = "correctness"
    settings = (Setting("mistakes", 3, "The wrong entries that end the game.", minimum=1),)

    def assess(self, position: Position) -> Feedback:
        grid, solution, last = position.grid, position.solution, position.last
        assert solution  # given to every strategy that reveals correctness
        marks = {cell: "wrong" for cell in position.entries if grid[cell] != solution[cell]}
        message = f"The {grid[last]} in {last} is wrong." if last and last in marks else ""
        made, limit = position.mistakes, int(position.settings["mistakes"])
        return Feedback(
            marks,
            "Solved!" if grid == solution else message,
            status=f"Mistakes {made}/{limit}",
            lost=f"Game lost: that was mistake {made} of {limit}." if made >= limit else "",
        )


@hookimpl
def sudoku_feedback_strategies() -> list[ThreeMistakes]:
    return [ThreeMistakes()]
