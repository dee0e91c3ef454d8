#include <string>
#include <vector>
using namespace std;

class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        this->n = n;
        queens.assign(n, 0);
        cols = diag = anti = 0;
        boards.clear();
        search(0);
        return boards;
    }

private:
    int n;
    vector<int> queens; // The column of the queen in each row.
    long long cols;
    long long diag; // Bit row - col + n - 1.
    long long anti; // Bit row + col.
    vector<vector<string>> boards;

    void search(int row) {
        if (row == n) {
            boards.push_back(draw()); // solution
            return;
        }
        for (int col = 0; col < n; col++) {
            long long c = 1LL << col, d = 1LL << (row - col + n - 1), a = 1LL << (row + col);
            if ((cols & c) == 0 && (diag & d) == 0 && (anti & a) == 0) { // try
                queens[row] = col;
                cols |= c; diag |= d; anti |= a; // place
                search(row + 1);
                cols &= ~c; diag &= ~d; anti &= ~a; // undo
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
