class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n  # The column of the queen in each row.
        boards: list[list[str]] = []

        def search(row: int) -> None:
            if row == n:
                boards.append(["." * col + "Q" + "." * (n - col - 1) for col in queens])  # solution
                return
            for col in range(n):
                if is_safe(row, col):  # try
                    queens[row] = col  # place
                    search(row + 1)
                    queens[row] = -1  # undo

        def is_safe(row: int, col: int) -> bool:
            for r in range(row):
                if queens[r] == col or row - r == abs(col - queens[r]):
                    return False
            return True

        search(0)
        return boards
