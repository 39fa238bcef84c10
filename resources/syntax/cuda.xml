<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  CUDA C++. The rules are in gpu-common.xml; the lists here are the vocabulary offered for completion.
-->
<language name="CUDA" section="Sources" extensions="*.cu;*.cuh" priority="10" indenter="cstyle" style="C++"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="keywords">
      <include>control flow##GPU Common</include>
      <include>keywords##GPU Common</include>
      <include>modifiers##GPU Common</include>
      <include>qualifiers##GPU Common</include>
    </list>
    <list name="variables">
      <include>variables##GPU Common</include>
      <include>namespaces##GPU Common</include>
    </list>
    <list name="types">
      <include>c++ types##GPU Common</include>
      <include>device types##GPU Common</include>
      <include>cuda types##GPU Common</include>
    </list>
    <list name="functions">
      <include>device functions##GPU Common</include>
      <include>math##GPU Common</include>
      <include>cuda functions##GPU Common</include>
    </list>
    <list name="constants">
      <include>cuda constants##GPU Common</include>
    </list>
    <list name="asm">
      <item>__asm</item>
      <item>__asm__</item>
      <item>asm</item>
    </list>

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <keyword String="asm" attribute="Keyword" context="Asm"/>
        <IncludeRules context="Code##GPU Common"/>
      </context>
      <!-- The strings before the first colon are PTX; those after it are constraints. -->
      <context name="Asm" attribute="Normal" lineEndContext="#stay">
        <AnyChar String=":;)" lookAhead="true" context="#pop"/>
        <DetectChar char="(" context="#pop!Asm Template"/>
        <IncludeRules context="Code##GPU Common"/>
      </context>
      <context name="Asm Template" attribute="Normal" lineEndContext="#stay">
        <AnyChar String=":;)" lookAhead="true" context="#pop"/>
        <DetectChar char="(" context="Asm Macro Arguments"/>
        <DetectChar char="&quot;" attribute="String" context="Asm Text"/>
        <IncludeRules context="Code##GPU Common"/>
      </context>
      <context name="Asm Macro Arguments" attribute="Normal" lineEndContext="#pop">
        <DetectChar char=")" context="#pop"/>
        <IncludeRules context="Code##GPU Common"/>
      </context>
      <context name="Asm Text" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
        <HlCStringChar attribute="Escape"/>
        <LineContinue/>
        <RegExpr String="(?://|/\*)[^&quot;\\]*+|" attribute="Comment"/>
        <!-- What is opened in one string may be closed in the next, and is no block of the C++. -->
        <AnyChar String="{}#"/>
        <IncludeRules context="Code##PTX"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Keyword" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="false"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
      <comment name="multiLine" start="/*" end="*/" region="Comment"/>
    </comments>
    <keywords casesensitive="true" additionalDeliminator="#&quot;'"/>
  </general>
</language>
