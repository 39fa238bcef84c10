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

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <IncludeRules context="Code##GPU Common"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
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
