class Solution:
    def solveNQueens(self, n: int) -> list[list[str]]:
        queens = [0] * n  # The column of the queen in each row.
        boards: list[list[str]] = []

        # Bit col of each mask is set if that square of this row is attacked.
        def search(row: int, cols: int, diag: int, anti: int) -> None:
            if row == n:
                boards.append(["." * col + "Q" + "." * (n - col - 1) for col in queens])  # solution
                return
            free = ((1 << n) - 1) & ~(cols | diag | anti)
            while free:
                queen = free & -free  # try
                queens[row] = queen.bit_length() - 1  # place
                search(row + 1, cols | queen, (diag | queen) << 1, (anti | queen) >> 1)
                free -= queen  # undo

        search(0, 0, 0, 0)
        return boards
