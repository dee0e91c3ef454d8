import java.util.*;

class Solution {
    private int n;
    private int[] queens; // The column of the queen in each row.
    private List<List<String>> boards;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        boards = new ArrayList<>();
        search(0, 0, 0, 0);
        return boards;
    }

    // Bit col of each mask is set if that square of this row is attacked.
    private void search(int row, int cols, int diag, int anti) {
        if (row == n) {
            boards.add(draw()); // solution
            return;
        }
        int free = ((1 << n) - 1) & ~(cols | diag | anti);
        while (free != 0) {
            int queen = free & -free; // try
            queens[row] = Integer.numberOfTrailingZeros(queen); // place
            search(row + 1, cols | queen, (diag | queen) << 1, (anti | queen) >> 1);
            free -= queen; // undo
        }
    }

    private List<String> draw() {
        List<String> board = new ArrayList<>();
        for (int col : queens) {
            board.add(".".repeat(col) + "Q" + ".".repeat(n - col - 1));
        }
        return board;
    }
}
