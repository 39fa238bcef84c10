#pragma once

#include "ir/irline.h"
#include "ir/passdump.h"

#include <unordered_map>

namespace kernelpad::ir {

/// Splits dumps into modules and functions by their indentation, and links each to its previous printing.
class DumpScanner
{
public:
    explicit DumpScanner(PassDump &dump)
        : m_dump(dump)
    {
    }

    void read(const LineReader::Line &line, qint64 number);
    void endDump();

private:
    /// One module or function, through all of its printings.
    struct Identity {
        int parent = -1;
        int latest = -1;
    };
    struct Open {
        int sighting;
        std::unordered_map<std::size_t, int> numbers; ///< Of its values, in the order of their definition.
        int definitions = 0;
    };
    struct Seen {
        QByteArray key;
        int parent; ///< A sighting.
    };

    void open(const Header &header, const LineReader::Line &line, int indent);
    void close();
    void addLine(const LineReader::Line &line);
    bool isAnotherInput(int identity) const;
    void pairBanners();
    void forgetIdentities();
    int identityOfRoot(int root);
    int identityOfNested(const QByteArray &key, int parent);
    int newIdentity(const QByteArray &key, int parent);

    PassDump &m_dump;
    Aliases m_aliases;
    NormalLine m_normal;
    std::vector<Open> m_open;
    std::vector<Seen> m_seen; ///< For the sightings of this dump.
    std::vector<Identity> m_identities;
    QHash<QByteArray, std::vector<int>> m_byKey;
    QHash<std::pair<int, QByteArray>, int> m_byParent;
    QHash<QString, int> m_unpaired; ///< Before banners, by their pass and what it runs on.
    int m_strangers = 0;
};

} // namespace kernelpad::ir
