<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language [
  <!ENTITY type "\.(?:(?:[bsuf]\d++|[bt]f\d++|u?e\dm\d)(?:x\d)?|pred|(?:tex|sampler|surf)ref)\b|">
]>
<!--
  PTX, NVIDIA's virtual assembly. Instructions are recognised by form, so new ones need no change here.
-->
<language name="PTX" section="Assembler" extensions="*.ptx" priority="10"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <!-- For completion only, as are the directives. -->
    <list name="types">
      <item>.b1</item>
      <item>.b128</item>
      <item>.b16</item>
      <item>.b32</item>
      <item>.b64</item>
      <item>.b8</item>
      <item>.bf16</item>
      <item>.bf16x2</item>
      <item>.e2m1</item>
      <item>.e2m1x2</item>
      <item>.e2m3</item>
      <item>.e3m2</item>
      <item>.e4m3</item>
      <item>.e4m3x2</item>
      <item>.e5m2</item>
      <item>.e5m2x2</item>
      <item>.f16</item>
      <item>.f16x2</item>
      <item>.f32</item>
      <item>.f32x2</item>
      <item>.f64</item>
      <item>.pred</item>
      <item>.s16</item>
      <item>.s16x2</item>
      <item>.s32</item>
      <item>.s4</item>
      <item>.s64</item>
      <item>.s8</item>
      <item>.samplerref</item>
      <item>.surfref</item>
      <item>.texref</item>
      <item>.tf32</item>
      <item>.u16</item>
      <item>.u16x2</item>
      <item>.u32</item>
      <item>.u4</item>
      <item>.u64</item>
      <item>.u8</item>
      <item>.ue8m0</item>
    </list>
    <list name="directives">
      <item>.address_size</item>
      <item>.align</item>
      <item>.common</item>
      <item>.const</item>
      <item>.entry</item>
      <item>.extern</item>
      <item>.file</item>
      <item>.func</item>
      <item>.global</item>
      <item>.loc</item>
      <item>.local</item>
      <item>.maxnreg</item>
      <item>.maxntid</item>
      <item>.minnctapersm</item>
      <item>.param</item>
      <item>.pragma</item>
      <item>.ptr</item>
      <item>.reg</item>
      <item>.reqntid</item>
      <item>.section</item>
      <item>.shared</item>
      <item>.target</item>
      <item>.version</item>
      <item>.visible</item>
      <item>.weak</item>
    </list>
    <list name="special registers">
      <item>%clock</item>
      <item>%clock64</item>
      <item>%clock_hi</item>
      <item>%cluster_ctaid</item>
      <item>%cluster_ctarank</item>
      <item>%cluster_nctaid</item>
      <item>%cluster_nctarank</item>
      <item>%clusterid</item>
      <item>%ctaid</item>
      <item>%dynamic_smem_size</item>
      <item>%globaltimer</item>
      <item>%globaltimer_hi</item>
      <item>%globaltimer_lo</item>
      <item>%gridid</item>
      <item>%laneid</item>
      <item>%lanemask_eq</item>
      <item>%lanemask_ge</item>
      <item>%lanemask_gt</item>
      <item>%lanemask_le</item>
      <item>%lanemask_lt</item>
      <item>%nclusterid</item>
      <item>%nctaid</item>
      <item>%nsmid</item>
      <item>%ntid</item>
      <item>%nwarpid</item>
      <item>%smid</item>
      <item>%tid</item>
      <item>%total_smem_size</item>
      <item>%warpid</item>
      <item>WARP_SZ</item>
    </list>
    <list name="control flow">
      <item>bra</item>
      <item>brkpt</item>
      <item>brx</item>
      <item>call</item>
      <item>exit</item>
      <item>ret</item>
      <item>trap</item>
    </list>
    <!-- For completion only. -->
    <list name="instructions">
      <item>abs</item>
      <item>activemask</item>
      <item>add</item>
      <item>and</item>
      <item>atom</item>
      <item>bar</item>
      <item>barrier</item>
      <item>bfe</item>
      <item>bfi</item>
      <item>brev</item>
      <item>clz</item>
      <item>cos</item>
      <item>cp</item>
      <item>cvt</item>
      <item>cvta</item>
      <item>div</item>
      <item>dp4a</item>
      <item>elect</item>
      <item>ex2</item>
      <item>fence</item>
      <item>fma</item>
      <item>ld</item>
      <item>ldmatrix</item>
      <item>lg2</item>
      <item>lop3</item>
      <item>mad</item>
      <item>max</item>
      <item>mbarrier</item>
      <item>membar</item>
      <item>min</item>
      <item>mma</item>
      <item>mov</item>
      <item>mul</item>
      <item>neg</item>
      <item>not</item>
      <item>or</item>
      <item>popc</item>
      <item>prefetch</item>
      <item>prmt</item>
      <item>rcp</item>
      <item>red</item>
      <item>redux</item>
      <item>rem</item>
      <item>rsqrt</item>
      <item>selp</item>
      <item>setp</item>
      <item>shf</item>
      <item>shfl</item>
      <item>shl</item>
      <item>shr</item>
      <item>sin</item>
      <item>sqrt</item>
      <item>st</item>
      <item>stmatrix</item>
      <item>sub</item>
      <item>tanh</item>
      <item>tcgen05</item>
      <item>vote</item>
      <item>wgmma</item>
      <item>wmma</item>
      <item>xor</item>
    </list>

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <AnyChar String=",;[]()+-&lt;>=:|!"/>
        <DetectChar char="%" lookAhead="true" context="Register"/>
        <AnyChar String="0123456789" lookAhead="true" context="Number"/>
        <DetectChar char="." lookAhead="true" context="Directive"/>
        <DetectChar char="{" beginRegion="Brace"/>
        <DetectChar char="}" endRegion="Brace"/>
        <DetectChar char="@" attribute="Control Flow"/>
        <DetectChar char="$" attribute="Label" context="Label"/>
        <DetectChar char="&quot;" attribute="String" context="String"/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="Line Comment"/>
        <Detect2Chars char="/" char1="*" attribute="Comment" context="Block Comment" beginRegion="Comment"/>
        <DetectChar char="#" firstNonSpace="true" attribute="Preprocessor" context="Preprocessor"/>
        <keyword String="control flow" attribute="Control Flow" context="Modifiers"/>
        <!-- Not an instruction: a vector's component, as in v.x. -->
        <RegExpr String="[a-z][a-z0-9]*+(?=\.(?![xyzwrgba]\b)\w)|" attribute="Instruction" context="Modifiers"/>
        <RegExpr String="[\w$]++(?=:)|" attribute="Label"/>
        <RegExpr String="(?:sm|compute)_\d\w*+|WARP_SZ\b|" attribute="Constant"/>
        <DetectIdentifier context="Name"/>
      </context>
      <context name="Name" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String="$.0123456789"/>
        <DetectIdentifier/>
      </context>
      <context name="Label" attribute="Label" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String="$0123456789"/>
        <DetectIdentifier/>
      </context>

      <context name="Register" attribute="Normal" lineEndContext="#pop">
        <keyword String="special registers" weakDeliminator="%" attribute="Special Register" context="#pop!Special Register"/>
        <DetectChar char="%" attribute="Register" context="#pop!Register Name"/>
      </context>
      <context name="Special Register" attribute="Special Register" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String=".xyzw"/>
      </context>
      <context name="Register Name" attribute="Register" lineEndContext="#pop" fallthroughContext="#pop">
        <DetectIdentifier/>
        <AnyChar String="$.0123456789"/>
      </context>

      <context name="Directive" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="&type;" attribute="Type" context="#pop"/>
        <RegExpr String="\.\w*+" attribute="Directive" context="#pop"/>
      </context>
      <context name="Modifiers" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String=" &#9;;" attribute="Normal" context="#pop"/>
        <RegExpr String="&type;" attribute="Type"/>
        <RegExpr String="\.\w++(?:::\w++)*+|" attribute="Modifier"/>
      </context>

      <context name="Number" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="0[fF][0-9A-Fa-f]{8}|0[dD][0-9A-Fa-f]{16}|\d++(?:\.\d*+(?:[eE][-+]?\d++)?|[eE][-+]?\d++)|" attribute="Float" context="#pop"/>
        <RegExpr String="0(?:[xX][0-9A-Fa-f]++|[bB][01]++|[0-7]++)U?|" attribute="Hex" context="#pop"/>
        <RegExpr String="\d++U?" attribute="Decimal" context="#pop"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop">
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
        <HlCStringChar attribute="Escape"/>
      </context>
      <context name="Preprocessor" attribute="Preprocessor" lineEndContext="#pop">
        <LineContinue/>
      </context>
      <context name="Line Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String=".++"/>
      </context>
      <context name="Block Comment" attribute="Comment" lineEndContext="#stay">
        <Detect2Chars char="*" char1="/" attribute="Comment" context="#pop" endRegion="Comment"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Directive" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Control Flow" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Instruction" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Modifier" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Type" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Register" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Special Register" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Label" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Constant" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Hex" defStyleNum="dsBaseN" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar" spellChecking="false"/>
      <itemData name="Preprocessor" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="true"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
      <comment name="multiLine" start="/*" end="*/" region="Comment"/>
    </comments>
    <keywords casesensitive="true"/>
  </general>
</language>
