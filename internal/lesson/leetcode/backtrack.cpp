#include <cstdlib>
#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        this->n = n;
        queens.assign(n, 0);
        boards.clear();
        search(0);
        return boards;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    vector<vector<string>> boards;

    void search(int row) {
        if (row == n) {
            boards.push_back(draw()); // solution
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

    bool isSafe(int row, int col) {
        for (int r = 0; r < row; r++) {
            if (queens[r] == col || row - r == abs(col - queens[r])) {
                return false;
            }
        }
        return true;
    }

    vector<string> draw() {
        vector<string> board(n, string(n, '.'));
        for (int row = 0; row < n; row++) {
            board[row][queens[row]] = 'Q';
        }
        return board;
    }
};
