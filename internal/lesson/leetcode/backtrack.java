import java.util.*;

class Solution {
    private int n;
    private int[] queens; // The column of the queen in each row.
    private List<List<String>> boards;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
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
            if (isSafe(row, col)) { // try
                queens[row] = col; // place
                search(row + 1);
                queens[row] = -1; // undo
            }
        }
    }

    private boolean isSafe(int row, int col) {
        for (int r = 0; r < row; r++) {
            if (queens[r] == col || row - r == Math.abs(col - queens[r])) {
                return false;
            }
        }
        return true;
    }

    private List<String> draw() {
        List<String> board = new ArrayList<>();
        for (int col : queens) {
            board.add(".".repeat(col) + "Q" + ".".repeat(n - col - 1));
        }
        return board;
    }
}
