#include "kernels/trials.h"

#include "text/characters.h"
#include "text/translation.h"

#include <QRegularExpression>

namespace kernelpad {
namespace {

struct NamedSpot {
    QString name;
    Range range; ///< Of its value.
};

Range capturedRange(const QRegularExpressionMatch &match, int group)
{
    return {static_cast<Offset>(match.capturedStart(group)), static_cast<Offset>(match.capturedEnd(group))};
}

std::vector<NamedSpot> constantSpotsIn(const Kernel &kernel)
{
    static const QRegularExpression macro(uR"(^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+(-?[\w.]+)[ \t]*(?:$|/[/*]))"_s,
                                          QRegularExpression::MultilineOption);
    static const QRegularExpression declaration(uR"(\bconst(?:expr)?\s[\w\s:]{1,80}=[^;{}]{1,400};)"_s);
    static const QRegularExpression declarator(uR"((\w+)\s*=\s*(-?\d[\w.]*)\s*[,;])"_s);
    std::vector<NamedSpot> spots;
    if (!isCFamily(kernel.language))
        return spots;
    for (const auto &match : macro.globalMatch(kernel.text.string()))
        spots.push_back({match.captured(1), capturedRange(match, 2)});
    for (const auto &statement : declaration.globalMatch(kernel.text.string())) {
        for (const auto &match : declarator.globalMatch(statement.captured()))
            spots.push_back({match.captured(1), capturedRange(match, 2).shifted(capturedRange(statement, 0).begin)});
    }
    return spots;
}

/// Without its braces, conversion and format.
QString expressionOfField(QStringView field)
{
    static const QRegularExpression trimmings(uR"(^\{|(![rsa])?(:[^\]\)]*)?\}$)"_s);
    return field.toString().remove(trimmings).trimmed();
}

/// The only variable of a calculation; empty if there are more, or it is something else.
QString onlyVariableIn(const QString &expression)
{
    static const QRegularExpression calculation(uR"(^[\s\d+*/%(<>-]*([A-Za-z_]\w*)[\s\d+*/%)<>-]*$)"_s);
    return calculation.match(expression).captured(1);
}

void fillSpots(Kernel &kernel, const std::vector<NamedSpot> &spots, const TrialValues &values)
{
    const MappedText &old = kernel.text;
    const Range body = kernel.body;
    MappedText text;
    Offset done = 0;
    for (const NamedSpot &spot : spots) {
        if (spot.range.begin < done) // A constant within the spelling of a placeholder.
            continue;
        const QString value = values.value(spot.name);
        text.append(old, {done, spot.range.begin});
        text.append(value, Origin::Computed, old.toSource(spot.range));
        done = spot.range.end;
        const int growth = lengthOf(value) - spot.range.length();
        kernel.body.begin += spot.range.end <= body.begin ? growth : 0;
        kernel.body.end += spot.range.end <= body.end ? growth : 0;
    }
    text.append(old, {done, old.length()});
    kernel.text = std::move(text);
    kernel.isExact = !kernel.isGuess && !kernel.text.has(Origin::Placeholder);
}

} // namespace

QStringList trialValuesIn(QStringView text)
{
    QStringList values{QString()};
    int depth = 0;
    for (const QChar c : text) {
        depth = std::max(0, depth + int(isOneOf(c, u"<([{")) - int(isOneOf(c, u">)]}")));
        if (c == u',' && depth == 0)
            values.append(QString());
        else
            values.back() += c;
    }
    for (QString &value : values)
        value = value.trimmed();
    values.removeAll(QString());
    values.removeDuplicates();
    return values;
}

TrialValues firstOf(const Trials &trials)
{
    TrialValues values;
    for (const auto &[name, all] : trials.asKeyValueRange()) {
        if (!all.empty())
            values.insert(name, all.front());
    }
    return values;
}

Result<std::vector<TrialValues>> combinationsOf(const Trials &trials)
{
    constexpr qsizetype Most = 100;
    std::vector<TrialValues> combinations(1);
    for (const auto &[name, all] : trials.asKeyValueRange()) {
        if (countOf(combinations) * all.size() > Most)
            return Error{tr("a sweep may have at most %1 combinations of values").arg(Most)};
        if (all.empty())
            continue;
        for (TrialValues values : std::exchange(combinations, {})) {
            for (const QString &value : all) {
                values.insert(name, value);
                combinations.push_back(values);
            }
        }
    }
    return combinations;
}

QString describe(const TrialValues &values)
{
    QStringList settings;
    for (const auto &[name, value] : values.asKeyValueRange())
        settings.append(name + u'=' + value);
    return settings.join(u", ");
}

QString fieldNameOf(const Kernel &kernel, const Piece &placeholder)
{
    const QString expression = expressionOfField(placeholder.range.of(kernel.text.string()));
    const QString variable = onlyVariableIn(expression);
    return variable.isEmpty() ? expression : variable;
}

QStringList fieldNamesIn(const Kernel &kernel)
{
    QStringList names;
    for (const Piece &piece : kernel.text.pieces()) {
        if (piece.origin == Origin::Placeholder)
            names.append(fieldNameOf(kernel, piece));
    }
    names.removeDuplicates();
    return names;
}

TrialValues constantsIn(const Analysis &analysis, const Kernel &kernel)
{
    const QString &text = kernel.text.string();
    TrialValues constants;
    for (const NamedSpot &spot : constantSpotsIn(kernel))
        constants.insert(spot.name, spot.range.of(text).toString());
    for (const Piece &piece : kernel.text.pieces()) {
        if (piece.origin != Origin::Computed || !isDigit(characterAt(text, piece.range.begin)))
            continue;
        if (const QString name = expressionOfField(piece.source.of(analysis.source)); name == onlyVariableIn(name))
            constants.insert(name, piece.range.of(text).toString());
    }
    constants.remove(QString());
    return constants;
}

void applyTrials(Analysis &analysis, const TrialValues &values)
{
    if (values.empty())
        return;
    const TrialValues ofPython = analysis.trials;
    for (Kernel &kernel : analysis.kernels) {
        std::vector<NamedSpot> spots = constantSpotsIn(kernel);
        // Such a constant may be worked out from the variable that it is named after.
        std::erase_if(spots, [&](const NamedSpot &spot) {
            return ofPython.contains(spot.name) && kernel.text.pieceAt(spot.range.begin)->origin == Origin::Computed;
        });
        for (const Piece &piece : kernel.text.pieces()) {
            if (piece.origin == Origin::Placeholder)
                spots.push_back({expressionOfField(piece.range.of(kernel.text.string())), piece.range});
        }
        std::erase_if(spots, [&values](const NamedSpot &spot) { return !values.contains(spot.name); });
        std::ranges::sort(spots, {}, [](const NamedSpot &spot) { return spot.range.begin; });
        for (const NamedSpot &spot : spots)
            analysis.trials.insert(spot.name, values.value(spot.name));
        if (!spots.empty())
            fillSpots(kernel, spots, values);
    }
}

} // namespace kernelpad
