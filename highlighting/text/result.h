#pragma once

#include <QString>

#include <variant>

namespace kernelpad {

/// Why something could not be done, in words for the user.
struct Error {
    QString message;
};

/// A value, or the error that stood in its way.
template <typename T = std::monostate>
class [[nodiscard]] Result
{
public:
    Result() = default;
    Result(T value)
        : m_state(std::move(value))
    {
    }
    Result(Error error)
        : m_state(std::move(error))
    {
    }

    explicit operator bool() const { return m_state.index() == 0; }
    T &operator*() { return std::get<T>(m_state); }
    const T &operator*() const { return std::get<T>(m_state); }
    T *operator->() { return &**this; }
    const T *operator->() const { return &**this; }
    const Error &error() const { return std::get<Error>(m_state); }

private:
    std::variant<T, Error> m_state;
};

} // namespace kernelpad
