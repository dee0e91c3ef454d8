import java.util.*;

class Solution {
    private int n;
    private int[] queens; // The column of the queen in each row.
    private boolean[][] attacked;
    private List<List<String>> boards;

    public List<List<String>> solveNQueens(int n) {
        this.n = n;
        queens = new int[n];
        attacked = new boolean[n][n];
        boards = new ArrayList<>();
        search(0);
        return boards;
    }

    private void search(int row) {
        if (row == n) {
            boards.add(draw()); // solution
            return;
        }
        boolean[][] saved = copy(attacked);
        for (int col = 0; col < n; col++) {
            if (!attacked[row][col]) { // try
                queens[row] = col;
                mark(row, col); // place
                search(row + 1);
                attacked = copy(saved); // undo
            }
        }
    }

    private void mark(int row, int col) {
        for (int dr = -1; dr <= 1; dr++) {
            for (int dc = -1; dc <= 1; dc++) {
                if (dr == 0 && dc == 0) {
                    continue;
                }
                for (int r = row + dr, c = col + dc; 0 <= r && r < n && 0 <= c && c < n; r += dr, c += dc) {
                    attacked[r][c] = true;
                }
            }
        }
    }

    // Copy every row, so that later marks cannot reach the copy.
    private boolean[][] copy(boolean[][] grid) {
        boolean[][] result = new boolean[n][];
        for (int row = 0; row < n; row++) {
            result[row] = grid[row].clone();
        }
        return result;
    }

    private List<String> draw() {
        List<String> board = new ArrayList<>();
        for (int col : queens) {
            board.add(".".repeat(col) + "Q" + ".".repeat(n - col - 1));
        }
        return board;
    }
}
