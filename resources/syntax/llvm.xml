<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  LLVM's textual IR.
-->
<language name="LLVM IR" section="Assembler" extensions="*.ll;*.llir" priority="10"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="keywords">
      <item>addrspace</item>
      <item>alias</item>
      <item>align</item>
      <item>asm</item>
      <item>attributes</item>
      <item>constant</item>
      <item>datalayout</item>
      <item>declare</item>
      <item>define</item>
      <item>distinct</item>
      <item>external</item>
      <item>global</item>
      <item>internal</item>
      <item>linkonce_odr</item>
      <item>private</item>
      <item>sideeffect</item>
      <item>source_filename</item>
      <item>tail</item>
      <item>target</item>
      <item>to</item>
      <item>triple</item>
      <item>type</item>
      <item>weak</item>
      <item>weak_odr</item>
    </list>
    <list name="control flow">
      <item>br</item>
      <item>call</item>
      <item>callbr</item>
      <item>indirectbr</item>
      <item>invoke</item>
      <item>resume</item>
      <item>ret</item>
      <item>switch</item>
      <item>unreachable</item>
    </list>
    <list name="instructions">
      <item>add</item>
      <item>addrspacecast</item>
      <item>alloca</item>
      <item>and</item>
      <item>ashr</item>
      <item>atomicrmw</item>
      <item>bitcast</item>
      <item>cmpxchg</item>
      <item>extractelement</item>
      <item>extractvalue</item>
      <item>fadd</item>
      <item>fcmp</item>
      <item>fdiv</item>
      <item>fence</item>
      <item>fmul</item>
      <item>fneg</item>
      <item>fpext</item>
      <item>fptosi</item>
      <item>fptoui</item>
      <item>fptrunc</item>
      <item>freeze</item>
      <item>frem</item>
      <item>fsub</item>
      <item>getelementptr</item>
      <item>icmp</item>
      <item>insertelement</item>
      <item>insertvalue</item>
      <item>inttoptr</item>
      <item>landingpad</item>
      <item>load</item>
      <item>lshr</item>
      <item>mul</item>
      <item>or</item>
      <item>phi</item>
      <item>ptrtoint</item>
      <item>sdiv</item>
      <item>select</item>
      <item>sext</item>
      <item>shl</item>
      <item>shufflevector</item>
      <item>sitofp</item>
      <item>srem</item>
      <item>store</item>
      <item>sub</item>
      <item>trunc</item>
      <item>udiv</item>
      <item>uitofp</item>
      <item>urem</item>
      <item>va_arg</item>
      <item>xor</item>
      <item>zext</item>
    </list>
    <list name="types">
      <item>bfloat</item>
      <item>double</item>
      <item>float</item>
      <item>fp128</item>
      <item>half</item>
      <item>label</item>
      <item>metadata</item>
      <item>ptr</item>
      <item>token</item>
      <item>void</item>
    </list>
    <list name="constants">
      <item>false</item>
      <item>none</item>
      <item>null</item>
      <item>poison</item>
      <item>true</item>
      <item>undef</item>
      <item>zeroinitializer</item>
    </list>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <AnyChar String=",()[]=*&lt;>"/>
        <DetectChar char="{" beginRegion="Brace"/>
        <DetectChar char="}" endRegion="Brace"/>
        <DetectChar char=";" attribute="Comment" context="Comment"/>
        <RangeDetect char="&quot;" char1="&quot;" attribute="String"/>
        <RegExpr String="%(?:[-\w.$]++|&quot;[^&quot;]*+&quot;)|" attribute="Register"/>
        <RegExpr String="@(?:[-\w.$]++|&quot;[^&quot;]*+&quot;)|" attribute="Symbol"/>
        <RegExpr String="[!#][\w.]*+|" attribute="Metadata"/>
        <RegExpr String="[-\w.$]++:|" column="0" attribute="Label"/>
        <keyword String="instructions" attribute="Instruction"/>
        <keyword String="control flow" attribute="Control Flow"/>
        <keyword String="types" attribute="Type"/>
        <keyword String="keywords" attribute="Keyword"/>
        <keyword String="constants" attribute="Constant"/>
        <RegExpr String="i\d++\b|" attribute="Type"/>
        <HlCHex attribute="Hex"/>
        <Float attribute="Float"/>
        <Int attribute="Decimal"/>
        <DetectIdentifier/>
      </context>
      <context name="Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String=".++"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Keyword" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Control Flow" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Instruction" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Type" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Register" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Label" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Hex" defStyleNum="dsBaseN" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="false"/>
      <itemData name="Symbol" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Metadata" defStyleNum="dsPreprocessor" spellChecking="false"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start=";" position="afterwhitespace"/>
    </comments>
    <keywords casesensitive="true"/>
  </general>
</language>
