class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n  # The column of the queen in each row.
        attacked = [[False] * n for _ in range(n)]
        boards: list[list[str]] = []

        def search(row: int) -> None:
            nonlocal attacked
            if row == n:
                boards.append(["." * col + "Q" + "." * (n - col - 1) for col in queens])  # solution
                return
            saved = copy(attacked)
            for col in range(n):
                if not attacked[row][col]:  # try
                    queens[row] = col
                    mark(row, col)  # place
                    search(row + 1)
                    attacked = copy(saved)  # undo

        def mark(row: int, col: int) -> None:
            for dr, dc in (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1):
                r, c = row + dr, col + dc
                while 0 <= r < n and 0 <= c < n:
                    attacked[r][c] = True
                    r, c = r + dr, c + dc

        # Copy every row, so that later marks cannot reach the copy.
        def copy(grid: list[list[bool]]) -> list[list[bool]]:
            return [row[:] for row in grid]

        search(0)
        return boards
