class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n  # The column of the queen in each row.
        cols = 0
        diag = 0  # Bit row - col + n - 1.
        anti = 0  # Bit row + col.
        boards: list[list[str]] = []

        def search(row: int) -> None:
            nonlocal cols, diag, anti
            if row == n:
                boards.append(["." * col + "Q" + "." * (n - col - 1) for col in queens])  # solution
                return
            for col in range(n):
                c, d, a = 1 << col, 1 << (row - col + n - 1), 1 << (row + col)
                if not (cols & c or diag & d or anti & a):  # try
                    queens[row] = col
                    cols, diag, anti = cols | c, diag | d, anti | a  # place
                    search(row + 1)
                    cols, diag, anti = cols & ~c, diag & ~d, anti & ~a  # undo

        search(0)
        return boards
