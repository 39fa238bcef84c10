<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language [
  <!-- A comment character that starts no alert, region marker, mode line or licence tag. -->
  <!ENTITY plainMark "[A-Z](?![A-Z]{2})|(?&lt;!noqa|kate):|\{(?!\{)|\}(?!\})|#(?!#)">
]>
<!--
  The colours of the stock Python definition, sooner.

  That definition looks up every token in eleven lists. Here everyday tokens take one lookup or
  none, and whatever these rules leave goes to the stock ones, as do the words and the strings.
-->
<language name="Quick Python" section="Scripts" extensions="" hidden="true"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="variables"><include>specialvars##Python</include></list>
    <list name="control flow"><include>flow##Python</include></list>
    <list name="keywords">
      <include>operators##Python</include>
      <include>defs##Python</include>
    </list>
    <list name="built-ins"><include>builtinfuncs##Python</include></list>
    <list name="yield"><include>flow_yield##Python</include></list>
    <list name="soft keywords"><include>patternmatching##Python</include></list>
    <list name="imports"><include>import##Python</include></list>
    <list name="exceptions"><include>exceptions##Python</include></list>
    <list name="special methods"><include>overloaders##Python</include></list>
    <list name="extensions"><include>bindings##Python</include></list>
    <list name="string prefixes">
      <item>b</item><item>B</item><item>f</item><item>F</item>
      <item>r</item><item>R</item><item>u</item><item>U</item>
      <item>br</item><item>bR</item><item>Br</item><item>BR</item>
      <item>fr</item><item>fR</item><item>Fr</item><item>FR</item>
      <item>rb</item><item>rB</item><item>Rb</item><item>RB</item>
      <item>rf</item><item>rF</item><item>Rf</item><item>RF</item>
      <item>ur</item><item>uR</item><item>Ur</item><item>UR</item>
    </list>
    <list name="known words">
      <include>variables</include>
      <include>control flow</include>
      <include>keywords</include>
      <include>built-ins</include>
      <include>yield</include>
      <include>soft keywords</include>
      <include>imports</include>
      <include>exceptions</include>
      <include>special methods</include>
      <include>extensions</include>
      <include>string prefixes</include>
    </list>

    <contexts>
      <!-- Outside brackets, a string that starts a line is documentation. -->
      <context name="Statement" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <keyword String="known words" additionalDeliminator="&quot;" lookAhead="true" context="Word In Statement"/>
        <IncludeRules context="Names And Punctuation"/>
        <StringDetect String="&quot;&quot;&quot;" firstNonSpace="true" attribute="Comment" context="Docstring"/>
        <AnyChar String="&quot;'" firstNonSpace="true" lookAhead="true" context="AssumeCommentVariants##Python"/>
        <IncludeRules context="Other Tokens"/>
      </context>
      <context name="Parentheses" attribute="Normal" lineEndContext="#stay">
        <DetectChar char=")" attribute="Normal" context="#pop"/>
        <IncludeRules context="Expression"/>
      </context>
      <context name="Brackets" attribute="Normal" lineEndContext="#stay">
        <DetectChar char="]" attribute="Normal" context="#pop"/>
        <IncludeRules context="Expression"/>
      </context>
      <context name="Braces" attribute="Normal" lineEndContext="#stay">
        <DetectChar char="}" attribute="Normal" context="#pop"/>
        <IncludeRules context="Expression"/>
      </context>
      <context name="Expression" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <DetectChar char=","/>
        <keyword String="known words" additionalDeliminator="&quot;" lookAhead="true" context="Word In Expression"/>
        <IncludeRules context="Names And Punctuation"/>
        <IncludeRules context="Other Tokens"/>
      </context>

      <context name="Names And Punctuation" attribute="Normal" lineEndContext="#stay">
        <DetectIdentifier/>
        <DetectChar char="(" attribute="Normal" context="Parentheses"/>
        <AnyChar String="=+-*/%&lt;&gt;!|&amp;^~;" attribute="Operator"/>
        <Float lookAhead="true" context="Float"/>
        <Detect2Chars char=":" char1="=" attribute="Operator"/>
        <AnyChar String=".:,"/>
        <DetectChar char="[" attribute="Normal" context="Brackets"/>
      </context>
      <!-- Here and below, an empty last alternative stops a pattern from searching the rest of the line. -->
      <context name="Other Tokens" attribute="Normal" lineEndContext="#stay">
        <AnyChar String="&quot;'" lookAhead="true" context="AssumeStringVariants##Python"/>
        <DetectChar char="{" attribute="Normal" context="Braces"/>
        <DetectChar char="#" attribute="Comment" context="Comment"/>
        <RegExpr String="(?&lt;![\w.[:^ascii:]])(?:[1-9][0-9]*+|0)(?![\w.])|" attribute="Decimal"/>
        <IncludeRules context="Normal##Python"/>
      </context>
      <context name="Float" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop!AssumeNumber##Python">
        <RegExpr String="[0-9]*+\.[0-9]*+(?!\w)|" attribute="Float" context="#pop"/>
      </context>

      <context name="Word In Statement" attribute="Normal" lineEndContext="#pop">
        <IncludeRules context="Listed Word"/>
        <RegExpr String="(?:u|r|ur)[&quot;']|" insensitive="true" firstNonSpace="true" lookAhead="true" context="#pop!AssumeCommentVariants##Python"/>
        <IncludeRules context="Prefix Or Name"/>
      </context>
      <context name="Word In Expression" attribute="Normal" lineEndContext="#pop">
        <IncludeRules context="Listed Word"/>
        <IncludeRules context="Prefix Or Name"/>
      </context>
      <context name="Listed Word" attribute="Normal" lineEndContext="#pop">
        <keyword String="variables" attribute="Variable" context="#pop"/>
        <keyword String="control flow" attribute="Control Flow" context="#pop"/>
        <keyword String="keywords" attribute="Keyword" context="#pop"/>
        <keyword String="built-ins" attribute="Built-in" context="#pop"/>
        <keyword String="imports" attribute="Import" context="#pop"/>
        <keyword String="special methods" attribute="Function" context="#pop"/>
        <keyword String="exceptions" attribute="Exception" context="#pop"/>
        <keyword String="yield" attribute="Control Flow" context="#pop!yield##Python"/>
        <keyword String="soft keywords" firstNonSpace="true" lookAhead="true" context="#pop!Pattern Matching##Python"/>
        <keyword String="extensions" attribute="Extension" context="#pop"/>
      </context>
      <context name="Prefix Or Name" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="(?:[ubf]r?|r[bf]?)[&quot;']|" insensitive="true" lookAhead="true" context="#pop!AssumeStringVariants##Python"/>
        <DetectIdentifier attribute="Normal" context="#pop"/>
      </context>

      <!-- One match takes all the plain words in a row, in place of a dozen rules for each word. -->
      <context name="Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String="(?:(?:[^A-Z:{}# ]++|&plainMark;)*+(?: ++|$))++|"/>
        <IncludeRules context="Hash comment##Python"/>
      </context>
      <context name="Docstring" attribute="Comment" lineEndContext="#stay">
        <RegExpr String="(?:(?:[^A-Z:{}# &quot;\\]++|&plainMark;)*+(?: ++|$))++|"/>
        <IncludeRules context="Triple Q-comment##Python"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Variable" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Control Flow" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Keyword" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Built-in" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Import" defStyleNum="dsImport" spellChecking="false"/>
      <itemData name="Function" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Exception" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Extension" defStyleNum="dsExtension" spellChecking="false"/>
      <itemData name="Operator" defStyleNum="dsOperator" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="true"/>
    </itemDatas>
  </highlighting>

  <general>
    <keywords casesensitive="true" additionalDeliminator="#'"/>
  </general>
</language>
