#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        this->n = n;
        queens.assign(n, 0);
        attacked.assign(n, vector<bool>(n, false));
        boards.clear();
        search(0);
        return boards;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<vector<bool>> attacked;
    vector<vector<string>> boards;

    void search(int row) {
        if (row == n) {
            boards.push_back(draw()); // solution
            return;
        }
        const vector<vector<bool>> saved = attacked;
        for (int col = 0; col < n; col++) {
            if (!attacked[row][col]) { // try
                queens[row] = col;
                mark(row, col); // place
                search(row + 1);
                attacked = saved; // undo
            }
        }
    }

    void mark(int row, int col) {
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

    vector<string> draw() {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) {
            board[row][queens[row]] = 'Q';
        }
        return board;
    }
};
