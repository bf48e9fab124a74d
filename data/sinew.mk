# Pattern rules from art to video, for GNU Make. Only what changed is rebuilt, and a failed gate
# stops the build. A Makefile needs only to say what goes into each motion and shot:
#
#   include sinew.mk
#   all: out/shot.mp4
#   out/greet.act.json: out/hero.rig.json
#   out/shot.trace.json: out/hero.rig.json out/greet.act.json out/line.talk.json
#   out/shot.mp4: line.wav
#
# Flags go in the variable that is named after the command, for all targets or for one:
#
#   out/hero.mesh.json: RIG_BUILD = --view side
#
# docs/makefiles.md lists the rules.

OUT ?= out
# The folder of the commands, if they are not on PATH.
SINEW_BIN ?=
# The rig of a target that has none among its prerequisites, such as stock:humanoid.
RIG ?=

sinew_goal := $(.DEFAULT_GOAL)
sinew = $(if $(SINEW_BIN),$(SINEW_BIN)/)$1
sinew_art := %.svg %.psd %.ora %.png %.jpg %.rig.json %/rig.json
sinew_sounds := %.wav %.flac %.mp3 %.ogg %.opus %.m4a
sinew_rig = $(or $(filter %.rig.json,$^),$(RIG))
sinew_motions = $(filter-out %.rig.json $(sinew_sounds),$^)
sinew_audio = $(addprefix --audio ,$(filter $(sinew_sounds),$^))
sinew_report = --report $(@:.json=).report.json

# A command whose gate fails still writes its output. Make deletes that, so that the next run
# fails too; the *.report.json files stay, to be read.
.DELETE_ON_ERROR:
.SECONDARY:

define sinew_art_rule
$(OUT)/%.mesh.json: $1
	@mkdir -p $$(@D)
	$$(call sinew,rig-build) $$< $$(RIG_BUILD) -o $$@ --depfile $$(@:.json=.d)
endef
$(foreach art,$(sinew_art),$(eval $(call sinew_art_rule,$(art))))

$(OUT)/%.rig.json: $(OUT)/%.mesh.json
	$(call sinew,weights-solve) $< $(WEIGHTS_SOLVE) -o $@
	$(call sinew,weights-lint) $@ $(WEIGHTS_LINT) -o $(OUT)/$*.lint.report.json

$(OUT)/%.walk.json:
	@mkdir -p $(@D)
	$(call sinew,walk-bake) $(sinew_rig) $(WALK_BAKE) -o $@ $(sinew_report)

$(OUT)/%.act.json: %.txt
	@mkdir -p $(@D)
	$(call sinew,rig-act) $(sinew_rig) $(sinew_motions) $(RIG_ACT) -o $@ $(sinew_report)

# Of two rules that fit, Make takes the first: the one with the text.
define sinew_talk_rule
$(OUT)/%.talk.json: $1
	@mkdir -p $$(@D)
	$$(call sinew,lipsync) $$< $$(addprefix -d ,$$(filter %.txt,$$^)) $$(LIPSYNC) -o $$@ $$(sinew_report)
endef
$(foreach sound,$(sinew_sounds),$(eval $(call sinew_talk_rule,$(sound) %.txt)))
$(foreach sound,$(sinew_sounds),$(eval $(call sinew_talk_rule,$(sound))))

$(OUT)/%.trace.json: %.scene.json
	@mkdir -p $(@D)
	$(call sinew,pose-trace) $< $(POSE_TRACE) -o $@ --report $(OUT)/$*.pose.report.json \
		--depfile $(@:.json=.d)

$(OUT)/%.trace.json:
	@mkdir -p $(@D)
	$(call sinew,pose-trace) $(or $(sinew_rig),$(error $@ needs a rig: list one, or set RIG)) \
		$(sinew_motions) $(POSE_TRACE) -o $@ --report $(OUT)/$*.pose.report.json

$(OUT)/%.motion.ok: $(OUT)/%.trace.json
	$(call sinew,motion-metrics) $< $(MOTION_METRICS) -o $(OUT)/$*.motion.report.json
	@touch $@

define sinew_video_rule
$(OUT)/%.$1: $(OUT)/%.trace.json $(OUT)/%.motion.ok
	$$(call sinew,render-skin) $$< $$(sinew_audio) $$(RENDER_SKIN) -o $$@
endef
$(foreach format,mp4 webm mov gif webp,$(eval $(call sinew_video_rule,$(format))))

# The sheet does not wait for the motion's gates: it is where their failures are seen.
$(OUT)/%.sheet.png: $(OUT)/%.trace.json
	$(call sinew,render-skin) $< $(RENDER_SKIN) --rings --sheet $@

$(OUT)/%.glb:
	@mkdir -p $(@D)
	$(call sinew,rig-export) $(or $(sinew_rig),$(error $@ needs a rig: list one, or set RIG)) \
		$(sinew_motions) $(RIG_EXPORT) --verify -o $@

-include $(wildcard $(OUT)/*.d $(OUT)/*/*.d)
.DEFAULT_GOAL := $(sinew_goal)
