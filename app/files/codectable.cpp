#include "files/codectable.h"

#include "text/range.h"

#include <QRegularExpression>

#include <array>

namespace kernelpad {
namespace {

// A test compares each row with CPython, character by character. Its other codecs have no close enough converter.
constexpr auto PythonCodecs = std::to_array<PythonCodec>({
    {"ASCII", "ascii 646 ansi_x3.4_1968 ansi_x3.4_1986 ansi_x3_4_1968 cp367 csascii ibm367 iso646_us iso_646.irv_1991 "
              "iso_ir_6 us us_ascii"},
    {"BIG5", "big5 big5_tw csbig5 x_mac_trad_chinese",
     u"\u2027\uFE51\u00AF\uFF5E\u2295\u2299\u2215\uFE68\uFFE5\uFFE0\uFFE1",
     u"\u2022\uFF64\u203E\u223C\u2641\u2609\uFF0F\uFF3C\u00A5\u00A2\u00A3",
     uR"([\x80\x{20AC}\p{Co}\x{2550}-\x{2570}\x{2593}\x{7881}\x{92B9}\x{88CF}\x{58BB}\x{6052}\x{7CA7}\x{5AFA}])"},
    {"CP437", "cp437 437 cspc8codepage437 ibm437"},
    {"CP737", "cp737"},
    {"CP775", "cp775 775 cspc775baltic ibm775"},
    {"CP850", "cp850 850 cspc850multilingual ibm850"},
    {"CP852", "cp852 852 cspcp852 ibm852"},
    {"CP855", "cp855 855 csibm855 ibm855"},
    {"CP857", "cp857 857 csibm857 ibm857"},
    {"CP858", "cp858 858 cp00858 csibm00858 csibm858 ibm00858 ibm858 pc_multilingual_850_euro"},
    {"CP860", "cp860 860 csibm860 ibm860"},
    {"CP861", "cp861 861 cp_is csibm861 ibm861"},
    {"CP862", "cp862 862 cspc862latinhebrew ibm862"},
    {"CP863", "cp863 863 csibm863 ibm863"},
    {"CP864", "cp864 864 csibm864 ibm864"},
    {"CP865", "cp865 865 csibm865 ibm865"},
    {"CP866", "cp866 866 csibm866 ibm866"},
    {"CP869", "cp869 869 cp_gr csibm869 ibm869"},
    {"CP874", "cp874 874 ms874 windows_874"},
    {"CP932", "cp932 932 ms932 ms_kanji mskanji windows_31j"},
    {"CP949", "cp949 949 ms949 uhc"},
    {"CP950", "cp950 950 ms950", u"", u"", uR"([\x80\p{Co}])"},
    {"CP1125", "cp1125 1125 cp866u ibm1125 ruscii"},
    {"CP1250", "cp1250 1250 windows_1250"},
    {"CP1251", "cp1251 1251 windows_1251"},
    {"CP1252", "cp1252 1252 windows_1252"},
    {"CP1253", "cp1253 1253 windows_1253"},
    {"CP1254", "cp1254 1254 windows_1254"},
    {"CP1255", "cp1255 1255 windows_1255"},
    {"CP1256", "cp1256 1256 windows_1256"},
    {"CP1257", "cp1257 1257 windows_1257"},
    {"CP1258", "cp1258 1258 windows_1258"},
    {"EUC-JP", "euc_jp eucjp u_jis ujis", u"", u"", uR"([\x80-\x9F\x{FF5E}])"},
    {"EUC-KR", "euc_kr cseuckr euckr korean ks_c_5601 ks_c_5601_1987 ks_x_1001 ksc5601 ksx1001 x_mac_korean", u"", u"",
     uR"([\x80-\x9F\x{327E}\x{3164}])"},
    {"GB2312",
     "gb2312 chinese csiso58gb231280 euc_cn euccn eucgb2312_cn gb2312_1980 gb2312_80 iso_ir_58 x_mac_simp_chinese"},
    {"GB18030", "gb18030 gb18030_2000", u"", u"",
     uR"([\p{Co}\x{1E3F}\x{9FB4}-\x{9FBB}\x{FE10}-\x{FE19}\x{20087}\x{20089}\x{200CC}\x{215D7}\x{2298F}\x{241FE}])"},
    {"GBK", "gbk 936 cp936 ms936", u"", u"", uR"([\x{20AC}])"},
    {"HP-ROMAN8", "hp_roman8 cp1051 ibm1051 r8 roman8"},
    {"ISO-8859-1", "iso8859_1"},
    {"ISO-8859-2", "iso8859_2 csisolatin2 iso_8859_2 iso_8859_2_1987 iso_ir_101 l2 latin2"},
    {"ISO-8859-3", "iso8859_3 csisolatin3 iso_8859_3 iso_8859_3_1988 iso_ir_109 l3 latin3"},
    {"ISO-8859-4", "iso8859_4 csisolatin4 iso_8859_4 iso_8859_4_1988 iso_ir_110 l4 latin4"},
    {"ISO-8859-5", "iso8859_5 csisolatincyrillic cyrillic iso_8859_5 iso_8859_5_1988 iso_ir_144"},
    {"ISO-8859-6", "iso8859_6 arabic asmo_708 csisolatinarabic ecma_114 iso_8859_6 iso_8859_6_1987 iso_ir_127"},
    {"ISO-8859-7", "iso8859_7 csisolatingreek ecma_118 elot_928 greek greek8 iso_8859_7 iso_8859_7_1987 iso_ir_126"},
    {"ISO-8859-8", "iso8859_8 csisolatinhebrew hebrew iso_8859_8 iso_8859_8_1988 iso_8859_8_e iso_8859_8_i iso_ir_138"},
    {"ISO-8859-9", "iso8859_9 csisolatin5 iso_8859_9 iso_8859_9_1989 iso_ir_148 l5 latin5"},
    {"ISO-8859-10", "iso8859_10 csisolatin6 iso_8859_10 iso_8859_10_1992 iso_ir_157 l6 latin6"},
    {"ISO-8859-11", "iso8859_11 iso_8859_11 iso_8859_11_2001 thai"},
    {"ISO-8859-13", "iso8859_13 iso_8859_13 l7 latin7"},
    {"ISO-8859-14", "iso8859_14 iso_8859_14 iso_8859_14_1998 iso_celtic iso_ir_199 l8 latin8"},
    {"ISO-8859-15", "iso8859_15 iso_8859_15 l9 latin9"},
    {"ISO-8859-16", "iso8859_16 iso_8859_16 iso_8859_16_2001 iso_ir_226 l10 latin10"},
    {"JOHAB", "johab cp1361 ms1361", u"\u20A9", u"\\", uR"([\x{327E}])"},
    {"KOI8-R", "koi8_r cskoi8r"},
    {"KOI8-T", "koi8_t"},
    {"KOI8-U", "koi8_u"},
    {"RK1048", "kz1048 kz_1048 rk1048 strk1048_2002"},
    {"ISO-8859-1",
     "latin_1 8859 cp819 csisolatin1 ibm819 iso8859 iso8859_1 iso_8859_1 iso_8859_1_1987 iso_ir_100 l1 latin latin1"},
    {"MAC-CYRILLIC", "mac_cyrillic maccyrillic", u"\u00A4", u"\u20AC"},
    {"MAC-CENTRALEUROPE", "mac_latin2 mac_centeuro maccentraleurope maclatin2"},
    {"MACINTOSH", "mac_roman macintosh macroman", u"\u0394\uE01E", u"\u2206\uF8FF"},
    {"PT154", "ptcp154 cp154 csptcp154 cyrillic_asian pt154"},
    {"SHIFT_JIS", "shift_jis csshiftjis s_jis shiftjis sjis x_mac_japanese", u"\u00A5\u203E", u"\\~"},
    {"TIS-620", "tis_620 iso_ir_166 tis620 tis_620_0 tis_620_2529_0 tis_620_2529_1"},
    {"UTF-8", "utf_8 cp65001 u8 utf utf8 utf8_ucs2 utf8_ucs4"},
    {"UTF-16BE", "utf_16_be unicodebigunmarked utf_16be"},
    {"UTF-16LE", "utf_16_le unicodelittleunmarked utf_16le"},
    {"UTF-32BE", "utf_32_be utf_32be"},
    {"UTF-32LE", "utf_32_le utf_32le"},
});

} // namespace

const PythonCodec *pythonCodecNamed(const QByteArray &name)
{
    if (name == "UTF-8") {
        static const auto *const utf8 = &*std::ranges::find(PythonCodecs, "UTF-8", &PythonCodec::converter);
        return utf8;
    }
    static const QRegularExpression punctuation(u"[^a-z0-9.]+"_s);
    const QString spelling = QString::fromLatin1(name).toLower().replace(punctuation, u" "_s).trimmed();
    const QByteArray exact = spelling.toLatin1().replace(' ', '_');
    const QByteArray withoutDots = QByteArray(exact).replace('.', '_');
    const auto *found = std::ranges::find_if(PythonCodecs, [&](const PythonCodec &codec) {
        const QByteArrayView all(codec.names);
        if (!all.contains(exact) && !all.contains(withoutDots))
            return false;
        const QList<QByteArray> names = all.toByteArray().split(' ');
        return names.contains(exact) || names.sliced(1).contains(withoutDots);
    });
    return found == PythonCodecs.end() ? nullptr : found;
}

} // namespace kernelpad
