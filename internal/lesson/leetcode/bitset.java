import java.util.*;

class Solution {
    private int n;
    private int[] queens; // The column of the queen in each row.
    private long cols;
    private long diag; // Bit row - col + n - 1.
    private long anti; // Bit row + col.
    private List<List<String>> boards;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        cols = diag = anti = 0;
        boards = new ArrayList<>();
        search(0);
        return boards;
    }

    private void search(int row) {
        if (row == n) {
            boards.add(draw()); // solution
            return;
        }
        for (int col = 0; col < n; col++) {
            long c = 1L << col, d = 1L << (row - col + n - 1), a = 1L << (row + col);
            if ((cols & c) == 0 && (diag & d) == 0 && (anti & a) == 0) { // try
                queens[row] = col;
                cols |= c; diag |= d; anti |= a; // place
                search(row + 1);
                cols &= ~c; diag &= ~d; anti &= ~a; // undo
            }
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
