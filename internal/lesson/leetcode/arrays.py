class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n  # The column of the queen in each row.
        cols = [False] * n
        diag = [False] * (2 * n - 1)  # Indexed by row - col + n - 1.
        anti = [False] * (2 * n - 1)  # Indexed by row + col.
        boards: list[list[str]] = []

        def search(row: int) -> None:
            if row == n:
                boards.append(["." * col + "Q" + "." * (n - col - 1) for col in queens])  # solution
                return
            for col in range(n):
                d, a = row - col + n - 1, row + col
                if not (cols[col] or diag[d] or anti[a]):  # try
                    queens[row] = col
                    cols[col] = diag[d] = anti[a] = True  # place
                    search(row + 1)
                    cols[col] = diag[d] = anti[a] = False  # undo

        search(0)
        return boards
