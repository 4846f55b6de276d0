"""Ask one Kishi process about three games. It needs only Python 3.9: python3 analysis.py [KISHI]"""

import json
import subprocess
import sys
from typing import Any

Json = dict[str, Any]


class Kishi:
    """A running `kishi go analysis`, which is asked one query at a time."""

    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen(
            [program, "go", "analysis"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.asked = 0

    def ask(self, **query: object) -> list[Json]:
        """Return the answer for each turn that the query names, in the order of the game."""
        assert self.process.stdin
        assert self.process.stdout
        self.asked += 1
        name = str(self.asked)
        print(json.dumps({**query, "id": name}), file=self.process.stdin, flush=True)
        turns = query.get("analyzeTurns")
        expected = len(set(turns)) if isinstance(turns, list) else 1

        answers: list[Json] = []
        while len(answers) < expected:
            line = self.process.stdout.readline()
            if not line:
                raise EOFError("Kishi has ended")
            answer = json.loads(line)
            if answer.get("id", name) != name:
                continue  # another turn of a query that raised an error
            if "error" in answer:
                raise ValueError(answer["error"])
            if "warning" in answer:
                print(answer["field"], answer["warning"], file=sys.stderr)
            elif not answer["isDuringSearch"]:
                answers.append(answer)
        return sorted(answers, key=lambda answer: answer["turnNumber"])

    def close(self) -> None:
        self.process.communicate()


def main(program: str = "kishi") -> None:
    kishi = Kishi(program)

    # Every turn of a game of Go, as KataGo would be asked.
    moves = [["B", "E5"], ["W", "A1"], ["B", "C3"]]
    for answer in kishi.ask(
        boardXSize=9,
        boardYSize=9,
        rules="japanese",
        komi=6.5,
        moves=moves,
        analyzeTurns=list(range(len(moves) + 1)),
        maxVisits=50,
        overrideSettings={"reportAnalysisWinratesAs": "BLACK"},
    ):
        lead = answer["rootInfo"]["scoreLead"]
        best = answer["moveInfos"][0]["move"]
        print(f"Go, turn {answer['turnNumber']}: Black leads by {lead:+.1f}, and {best} is best")

    # The other games' engines.
    [answer] = kishi.ask(game="minishogi", moves=["2e3d", "4a3b"], maxDepth=8)
    print("Minishogi:", *answer["moveInfos"][0]["pv"])

    # The solvers.
    problems = {
        "go": "......./......./......./xxxxx../oooox../...ox.. x",
        "minishogi": "4k/5/4P/5/K4 b G 1",
        "wudao": ".../.../... x",
    }
    for game, position in problems.items():
        [answer] = kishi.ask(action="solve", game=game, position=position, maxTime=30)
        solution = answer["solution"]
        print(f"Solved in {game}: {solution['result']} by", *solution["moves"])

    kishi.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
