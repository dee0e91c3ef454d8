import java.util.*;

class Solution {
    private int n;
    private int[] queens; // The column of the queen in each row.
    private boolean[] cols;
    private boolean[] diag; // Indexed by row - col + n - 1.
    private boolean[] anti; // Indexed by row + col.
    private List<List<String>> boards;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        cols = new boolean[n];
        diag = new boolean[2 * n - 1];
        anti = new boolean[2 * n - 1];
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
            int d = row - col + n - 1, a = row + col;
            if (!cols[col] && !diag[d] && !anti[a]) { // try
                queens[row] = col;
                cols[col] = diag[d] = anti[a] = true; // place
                search(row + 1);
                cols[col] = diag[d] = anti[a] = false; // undo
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
