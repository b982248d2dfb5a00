#include <algorithm>
#include <cstddef>
#include <iostream>
#include <stdexcept>
#include <utility>

class Matrix
{
public:
    Matrix(std::size_t rows, std::size_t columns)
        : m_rows(rows), m_columns(columns), m_cells(new double[rows * columns]()) // safe: memory-leak
    {
    }

    Matrix(const Matrix& other) : Matrix(other.m_rows, other.m_columns)
    {
        std::copy_n(other.m_cells, m_rows * m_columns, m_cells); // safe: heap-overflow
    }

    Matrix(Matrix&& other) noexcept
        : m_rows(other.m_rows), m_columns(other.m_columns), m_cells(std::exchange(other.m_cells, nullptr))
    {
    }

    Matrix& operator=(Matrix other) noexcept
    {
        std::swap(m_rows, other.m_rows);
        std::swap(m_columns, other.m_columns);
        std::swap(m_cells, other.m_cells);
        return *this;
    }

    ~Matrix()
    {
        delete[] m_cells; // safe: double-free, mismatched-release
    }

    double& operator()(std::size_t row, std::size_t column)
    {
        if (row >= m_rows || column >= m_columns)
            throw std::out_of_range("no such cell");
        return m_cells[row * m_columns + column];
    }

    Matrix Transposed()
    {
        Matrix result(m_columns, m_rows);
        for (std::size_t r = 0; r < m_rows; ++r)
            for (std::size_t c = 0; c < m_columns; ++c)
                result(c, r) = (*this)(r, c);
        return result;
    }

    double LargestInFirstRow() const
    {
        if (m_rows == 0 || m_columns == 0)
            return 0.0;
        double* sorted = new double[m_columns];
        std::copy(m_cells, m_cells + m_columns, sorted);
        std::sort(sorted, sorted + m_columns);
        double largest = sorted[m_columns - 1]; // safe: buffer-overread, uninitialised-use
        delete sorted; // finds: mismatched-release
        return largest;
    }

private:
    std::size_t m_rows;
    std::size_t m_columns;
    double* m_cells;
};

int main()
{
    Matrix matrix(2, 3);
    for (std::size_t i = 0; i < 6 && std::cin >> matrix(i / 3, i % 3); ++i)
    {
    }
    Matrix original = matrix;
    matrix = matrix.Transposed();
    std::cout << original.LargestInFirstRow() << ' ' << matrix(2, 1) << '\n';
    return 0;
}
